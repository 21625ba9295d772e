// Lists every label that is cut off or touches another, and every chart that names no unit.
(() => {
  const faults = [], root = document.documentElement;
  const isFile = root.tagName === "svg";
  if (!isFile && root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
  for (const table of document.querySelectorAll(".scroll")) {
    if (table.scrollWidth > table.clientWidth) faults.push(`a table is cut off: ${table.textContent.slice(0, 40)}`);
  }
  for (const chart of isFile ? [root] : document.querySelectorAll("figure")) {
    const frame = chart.getBoundingClientRect(), name = chart.dataset.chart ?? "file";
    if (!chart.querySelector(".unit")) faults.push(`${name}: no axis has a unit`);
    const labels = [...chart.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
    labels.forEach(([text, a], index) => {
      if (a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom) {
        faults.push(`${name}: "${text}" is cut off`);
      }
      for (const [other, b] of labels.slice(0, index)) {
        // A line's box is a little taller than its letters.
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) - 2;
        if (across > 0 && down > 0) faults.push(`${name}: "${text}" overlaps "${other}"`);
      }
    });
  }
  return faults;
})();
