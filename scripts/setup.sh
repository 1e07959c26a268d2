# shellcheck shell=bash
# What the scripts share: getting the tools onto this machine.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin:/usr/sbin:/sbin

have() { command -v "$1" >/dev/null; }

# Yes only if a person says so, or under CI, where nobody can be asked.
agreed() {
  [[ -n ${CI:-} ]] && return
  local answer
  [[ -t 0 ]] && read -rp "$1 [y/N] " answer && [[ $answer == [yY]* ]]
}

# Installs those of the named Debian packages that are missing. Fails if it may not.
install_packages() {
  if ! have apt-get; then
    echo "This is not Debian or Ubuntu. If anything is missing, install the like of: $*" >&2
    return 1
  fi
  local missing=() as_root=() package
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! have sudo || ! agreed "Install ${missing[*]} with sudo?"; then
      echo "Not installed: ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  # Some of these packages start a service of their own. This stops them while they install.
  local policy=/usr/sbin/policy-rc.d is_ours='' status=0
  if [[ ! -e $policy ]]; then
    is_ours=1
    printf '#!/bin/sh\nexit 101\n' | "${as_root[@]}" install /dev/stdin "$policy"
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null || status=$?
  [[ -z $is_ours ]] || "${as_root[@]}" rm "$policy"
  return "$status"
}

install_rust() {
  have cc || install_packages build-essential
  if ! have cargo; then
    if ! agreed "Rust is missing. Install it for this user from https://rustup.rs?"; then
      echo "Install Rust from https://rustup.rs, then run this again." >&2
      exit 1
    fi
    have curl || install_packages curl ca-certificates
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
  fi
}

has_target() { [[ -d $(rustc --print target-libdir --target "$1") ]]; }
install_target() { has_target "$1" || rustup target add "$1"; }
install_wasm_target() { install_target wasm32-unknown-unknown; }

# What a window opens at run time on Linux.
# shellcheck disable=SC2034
WINDOW_PACKAGES=(libx11-6 libxi6 libxkbcommon0 libgl1 libgl1-mesa-dri)
# shellcheck disable=SC2034
CORE_TEST_PACKAGES=(xvfb xdotool imagemagick iproute2)
# shellcheck disable=SC2034
SLOW_TEST_PACKAGES=(openbox xclip zbar-tools libasound2-data nftables vde-switch vde-wirefilter coturn
  miniupnpd miniupnpd-nftables miniupnpc nginx-light openssl firefox-esr webkit2gtk-driver x11-xkb-utils
  x11-utils caddy systemd
  uim-xim uim-byeoru xfonts-base fonts-noto-cjk fonts-noto-color-emoji fonts-dejavu-core)

TARGET=${CARGO_TARGET_DIR:-target}
VENV=$TARGET/venv
export CUBECADE_WEB_TARGET=$TARGET/web

# From conda-forge, as Debian has no package of it.
install_actionlint() {
  local folder=$TARGET/actionlint
  PATH=$PATH:$(realpath -m "$folder/bin")
  have actionlint && return
  if have micromamba; then
    micromamba create --quiet --yes --prefix "$(realpath -m "$folder")" --channel conda-forge \
      actionlint=1.7.12
  else
    echo "actionlint is missing. Get it from https://github.com/rhysd/actionlint, or install" \
      "micromamba and run this again." >&2
    return 1
  fi
}

install_stock_server() {
  nice cargo install --quiet --debug --locked --root "$TARGET/tools" matchbox_server@0.15.0
}

install_python_tools() {
  cmp -s tests/e2e/requirements.txt "$VENV/requirements.txt" && return
  python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv || return
  python3 -m venv --clear "$VENV" &&
    "$VENV/bin/pip" install --quiet --requirement tests/e2e/requirements.txt &&
    cp tests/e2e/requirements.txt "$VENV"
}
