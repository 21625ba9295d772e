"use strict";
// Searches, filters and sorts a long table. Without this script, the table has every row.

/**
 * @param {HTMLTableRowElement} row
 * @param {number} column
 * @returns {string}
 */
const textAt = (row, column) => row.cells[column].textContent ?? "";

/**
 * A row without a number goes last, whichever way the rest are sorted.
 * @param {number} column
 * @param {number} way 1 to rise, or -1 to fall.
 * @param {boolean} isNumeric
 * @returns {(a: HTMLTableRowElement, b: HTMLTableRowElement) => number}
 */
function byColumn(column, way, isNumeric) {
  /** @param {HTMLTableRowElement} row */
  const value = (row) => Number(row.cells[column].dataset.value ?? way * Number.MAX_SAFE_INTEGER);
  const names = new Intl.Collator("en", { numeric: true });
  return (a, b) => way * (isNumeric ? value(a) - value(b) : names.compare(textAt(a, column), textAt(b, column)));
}

/** @param {Element} card */
function setUp(card) {
  const [table, search, count] = [card.querySelector("table"), card.querySelector("input"), card.querySelector("output")];
  const filters = [...card.querySelectorAll("select")], order = filters.pop();
  if (!table?.tHead || !search || !count || !order) return;
  const body = table.tBodies[0], rows = [...body.rows], headers = [...table.tHead.rows[0].cells];
  const words = rows.map((row) => [...row.querySelectorAll("td:not(.number)")].map((cell) => cell.textContent).join(" ").toLowerCase());

  const show = () => {
    const wanted = search.value.toLowerCase().split(/\s+/);
    const chosen = filters.filter((filter) => filter.value);
    rows.forEach((row, index) => {
      row.hidden = !wanted.every((word) => words[index].includes(word))
        || !chosen.every((filter) => textAt(row, Number(filter.dataset.column)) === filter.value);
    });
    count.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
  const sort = () => {
    const [column, way] = order.value.split(" ").map(Number);
    headers.forEach((header, index) => (header.ariaSort = way && index === column ? ["descending", "", "ascending"][way + 1] : null));
    body.replaceChildren(...(way ? [...rows].sort(byColumn(column, way, headers[column].classList.contains("number"))) : rows));
  };

  for (const filter of filters) {
    for (const value of new Set(rows.map((row) => textAt(row, Number(filter.dataset.column))))) filter.add(new Option(value));
  }
  // A phone shows no header to click.
  order.add(new Option("As listed", "0 0"));
  headers.forEach((header, column) => {
    order.add(new Option(`${header.textContent}, falling`, `${column} -1`));
    order.add(new Option(`${header.textContent}, rising`, `${column} 1`));
    header.addEventListener("click", () => {
      const [first, second] = header.classList.contains("number") ? [-1, 1] : [1, -1];
      order.value = `${column} ${order.value === `${column} ${first}` ? second : first}`;
      sort();
    });
  });
  for (const control of [search, ...filters]) control.addEventListener("input", show);
  order.addEventListener("input", sort);
  // Going back in the browser restores the controls, and tells nobody.
  addEventListener("pageshow", () => setTimeout(show));
  card.querySelector(".finder")?.removeAttribute("hidden");
  show();
}

document.querySelectorAll(".index").forEach(setUp);
