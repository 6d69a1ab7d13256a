# shellcheck shell=bash disable=SC2034
# Sourced by the scripts that build for a browser: fetches their tools, and builds the WebAssembly.

# shellcheck source=scripts/prepare.sh
source "$(dirname "${BASH_SOURCE[0]}")/prepare.sh"

wasm=wasm32-unknown-unknown
work=$checkout/target/web-build
PATH=$checkout/crates/web/node_modules/.bin:$checkout/target/web-tools/bin:$PATH

require_web_tools() {
    require_cargo
    install_packages gcc libc6-dev python3 xz-utils
    require_npm
    require_rust_for "$checkout/target/web-tools/rust" "$wasm"
    # The program must have the very version of the crate.
    local version
    version=$(cd "$checkout" && cargo pkgid wasm-bindgen)
    version=${version##*@}
    if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]]; then
        cargo install wasm-bindgen-cli --version "$version" --debug --bin wasm-bindgen --root "$checkout/target/web-tools"
    fi
    (cd "$checkout/crates/web" && npm install --silent)
}

# Builds $work/NAME/zeddy_web.js and its module, which is packed.txt. Further arguments go to cargo.
build_wasm() {
    local name=$1 folder flags=()
    shift
    # Panics name their source files, and must not name this computer or a registry.
    cargo fetch --locked --target "$wasm" --manifest-path "$checkout/Cargo.toml"
    flags+=("--remap-path-prefix=$checkout=zeddy" "--remap-path-prefix=$(rustc --print sysroot)=rust")
    for folder in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
        flags+=("--remap-path-prefix=$folder=crates")
    done
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") cargo build --locked --profile web \
        --manifest-path "$checkout/Cargo.toml" --package zeddy-web --target "$wasm" --target-dir "$work" "$@"
    wasm-bindgen --target web --omit-default-module-path --remove-name-section --remove-producers-section \
        --out-dir "$work/$name" "$work/$wasm/web/zeddy_web.wasm"
    node "$checkout/crates/web/pack.js" "$work/$name/zeddy_web_bg.wasm" >"$work/$name/packed.txt"
}

# Joins a file of the glue, all that it imports and the bindings of build NAME into one script.
bundle() {
    local name=$1 entry=$2
    shift 2
    esbuild "$checkout/crates/web/glue/$entry" --bundle --minify --target=es2022 --log-level=warning \
        --alias:zeddy-wasm="$work/$name/zeddy_web.js" --loader:.css=text --loader:.html=text --loader:.txt=text \
        --alias:stream/web="$checkout/crates/web/glue/node-streams.ts" --legal-comments=none "$@"
}
