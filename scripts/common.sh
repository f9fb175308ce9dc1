# Shared by the scripts beside it: moves to the top of the checkout, and
# installs what is missing with apt, dnf or Homebrew.
# shellcheck shell=sh

set -eu
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/sbin:/sbin # nginx lives there
export CGO_ENABLED=1

fail() {
	echo "$0: error: $*" >&2
	exit 1
}

# run shows a command, then runs it.
run() {
	echo "+ $*" >&2
	"$@"
}

has() { command -v "$1" >/dev/null 2>&1; }

as_root() {
	if [ "$(id -u)" = 0 ]; then
		run "$@"
	elif has sudo; then
		run sudo "$@"
	else
		fail "there is no sudo; run this as root, then try again: $*"
	fi
}

has go || fail "Go is not on the PATH; get it from https://go.dev/dl/"

manager=
for candidate in apt-get dnf brew; do
	if has $candidate; then
		manager=$candidate
		break
	fi
done
if [ "$manager" = brew ]; then
	# Homebrew keeps these two out of its usual directories.
	prefix=$(brew --prefix)
	export PKG_CONFIG_PATH="$prefix/opt/libxslt/lib/pkgconfig:$prefix/opt/libxml2/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
fi

# want APT DNF BREW notes the packages that each manager has for one need.
wanted=
want() {
	case $manager in
	dnf) wanted="$wanted $2" ;;
	brew) wanted="$wanted $3" ;;
	*) wanted="$wanted $1" ;;
	esac
}

# shellcheck disable=SC2086 # $wanted is a list
install_wanted() {
	[ -n "$wanted" ] || return 0
	case $manager in
	apt-get)
		# One unreachable repository fails the update, but seldom the install.
		as_root apt-get update -qq || echo "$0: going on with the package lists at hand" >&2
		as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $wanted
		;;
	dnf) as_root dnf install -y $wanted ;;
	brew) run brew install $wanted ;;
	*) fail "found none of apt, dnf and Homebrew; install the equivalents of these Debian packages:$wanted" ;;
	esac
	wanted=
}

want_compiler() {
	compiler=$(go env CC)
	# Preprocessing also shows that the C library's headers are there.
	if ! echo '#include <stdlib.h>' | $compiler -E - >/dev/null 2>&1; then
		[ "$(uname)" != Darwin ] || fail "there is no C compiler; run: xcode-select --install"
		want "gcc libc6-dev" "gcc glibc-devel" gcc
	fi
	has pkg-config || want pkg-config pkgconf-pkg-config pkgconf
	pkg-config --exists libxslt libexslt libxml-2.0 2>/dev/null || want libxslt1-dev libxslt-devel libxslt
}

want_node() {
	if ! has node || ! has npm; then want "nodejs npm" "nodejs npm" node; fi
}

# The stamp spares a fresh `npm ci` while the lock file stays the same.
install_node_packages() {
	if ! cmp -s package-lock.json node_modules/.installed; then
		run npm ci --no-audit --no-fund
		cp package-lock.json node_modules/.installed
	fi
}

# tool NAME ARGUMENTS runs a pinned Go tool. Tools are built into bin/tools, and
# stay out of go.mod so that installing schwag does not download them.
tool() {
	case $1 in
	actionlint) package=github.com/rhysd/actionlint/cmd/actionlint@v1.7.12 ;;
	golangci-lint) package=github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0 ;;
	nfpm) package=github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0 ;;
	esac
	directory=$PWD/bin/tools/$1-${package#*@}
	[ -x "$directory/$1" ] || run env CGO_ENABLED=0 GOBIN="$directory" go install "$package"
	(
		PATH=$directory:$PATH
		run "$@"
	)
}
