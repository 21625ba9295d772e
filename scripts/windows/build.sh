#!/usr/bin/env bash
# Builds target/x86_64-pc-windows-gnu/release/lancesim.exe on Linux.
#
# Needs Debian's gcc-mingw-w64-x86-64, and the source of Rust's standard library, which is built too.
# That is rustup's rust-src, or else micromamba fetches conda-forge's.
set -euo pipefail
cd "$(dirname "$0")/../.."

library=$(rustc --print sysroot)/lib/rustlib/src/rust/library
if [[ ! -d $library ]]; then
    version=$(rustc --version | cut -d ' ' -f 2)
    prefix=$PWD/target/rust-src-$version
    [[ -d $prefix ]] || micromamba create -y -q -p "$prefix" -c conda-forge "rust-src=$version"
    # Cargo has no other way to be told of a source outside the toolchain.
    export __CARGO_TESTS_ONLY_SRC_ROOT=$prefix/lib/rustlib/src/rust/library
fi

# A toolchain without the target also lacks its two start-up objects.
start=$PWD/target/windows-start
mkdir -p "$start"
export RUSTC_BOOTSTRAP=1
for object in rsbegin rsend; do
    [[ -f $start/$object.o ]] || rustc --target x86_64-pc-windows-gnu --emit obj -O -o "$start/$object.o" \
        "${__CARGO_TESTS_ONLY_SRC_ROOT:-$library}/rtstartup/$object.rs"
done

CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-L native=$start" \
    cargo build --release --locked -p lancesim -Zbuild-std --target x86_64-pc-windows-gnu
