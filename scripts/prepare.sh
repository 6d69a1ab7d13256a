# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: finds the checkout, and installs what the system lacks.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# What building and playing need, by Debian's names.
play_packages=(gcc libc6-dev pkg-config libasound2-dev libudev-dev libx11-6 libxcursor1)

fail() {
    echo "$*" >&2
    exit 1
}

require_cargo() {
    command -v cargo >/dev/null || PATH="$HOME/.cargo/bin:$PATH"
    command -v cargo >/dev/null ||
        fail "Zeddy is built with Rust 1.95 or later. Get it from https://rustup.rs and run this again."
}

is_installed() {
    [[ $(dpkg-query --show --showformat ' ${db:Status-Status}' "$1" 2>/dev/null) == *" installed"* ]]
}

# Installs those of the named Debian packages that are missing. On a terminal, it asks first.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        [[ $(uname) != Linux ]] || echo "If a step fails, install your system's equivalents of: $*" >&2
        return 0
    fi
    local package missing=() as_root=() answer
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local by_hand="As root, run: apt-get install ${missing[*]}"
    echo "Zeddy needs these packages: ${missing[*]}" >&2
    if [[ -t 0 ]]; then
        read -rp "Install them now? [Y/n] " answer || answer=n
        [[ ${answer:-y} == [Yy]* ]] || fail "Nothing was installed. $by_hand"
    fi
    ((EUID == 0)) || as_root=(sudo)
    # One unreachable source makes the update fail, though the rest may serve.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2 ||
        fail "The packages could not be installed. $by_hand"
}

require_npm() {
    # Node from another source brings an npm that Debian's would clash with.
    command -v npm >/dev/null || install_packages npm
}

# Sees that Rust has the standard libraries of some targets. They come from rustup or, failing that,
# with a Rust of their own from conda-forge, which goes in the folder that is named first.
require_rust_for() {
    local folder=$1 conda_version=1.96.0 target missing=() packages
    shift
    for target; do
        [[ -d $(rustc --print target-libdir --target "$target") ]] || missing+=("$target")
    done
    if [[ ! -d $folder ]] && ((${#missing[@]})) && ! RUSTUP_MAX_RETRIES=0 rustup target add "${missing[@]}"; then
        command -v micromamba >/dev/null || fail "This needs rustup or micromamba, to fetch: $*"
        packages=(rust "rust-std-$(rustc --print host-tuple)" "${@/#/rust-std-}")
        micromamba create --quiet --yes --no-deps --prefix "$folder" --channel conda-forge \
            "${packages[@]/%/=$conda_version}"
    fi
    [[ ! -d $folder ]] || PATH=$folder/bin:$PATH
}
