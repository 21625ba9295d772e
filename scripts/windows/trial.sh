#!/usr/bin/env bash
# Tries the Windows program under Wine, and compares its files with those of the Linux program.
#
# Run build.sh and `cargo build --release` first. Needs Debian's wine, wine64 and gcc-mingw-w64-x86-64.
set -euo pipefail
repository=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all LC_ALL=C.UTF-8
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$work"' EXIT

cp "$repository/target/x86_64-pc-windows-gnu/release/lancesim.exe" "$work"
# Rust's standard library takes its random seeds from a library that Debian's Wine lacks.
x86_64-w64-mingw32-gcc -shared -o "$work/bcryptprimitives.dll" -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T size) { return SystemFunction036(to, size); }
C
wineboot --init >/dev/null 2>&1

for system in linux windows; do
    program=("$repository/target/release/lancesim")
    [[ $system == linux ]] || program=(wine "$work/lancesim.exe")
    mkdir -p "$work/$system/Mon café"
    cd "$work/$system/Mon café"
    cp -R "$repository/scenarios" "$repository/docs/examples/my-pack" .
    cp -R "$repository/crates/input/tests/data/Mods" "Mods à moi"

    play() { "${program[@]}" "$@" --quiet >/dev/null 2>"$work/messages" || { cat "$work/messages" && false; }; }
    play run scenarios/benchmark.toml --duels 2000 --out run
    play survey --data "Mods à moi" --duels 3000 --out "relevé"
    play tune scenarios/pack.toml --mod my-pack/mod.json --vary CBTBE.Heat.Shutdown.shift=0..24:6 \
        --goal mechs.shutdowns=0.4x..0.7x --duels 1000 --out tuned

    long=(run scenarios/benchmark.toml --duels 300k --out resumed)
    if [[ $system == windows ]]; then
        "${program[@]}" "${long[@]}" >/dev/null 2>&1 &
        until grep -qs tally resumed/checkpoint.json; do kill -0 $! && sleep 0.1 || exit 1; done
        kill -KILL $!
        wait $! 2>/dev/null || true
        wineserver --wait
        [[ ! -f resumed/summary.csv ]] || { echo "The run ended before it was killed." && false; }
    fi
    play "${long[@]}" --resume
done

[[ -f tuned/CBTBehaviorsEnhanced/mod.json ]]
diff -r "$work/linux" "$work/windows"
echo "Windows and Linux wrote the same $(find run relevé tuned resumed -type f | wc -l) files."
