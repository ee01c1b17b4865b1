# shellcheck shell=bash
# To be sourced. Lets apt use any suite of the machine's own Debian mirror, with lists and state of its own, so that the
# machine's stay as they are and root is not needed. apt checks the signatures.

keyring=/usr/share/keyrings/debian-archive-keyring.gpg
cache=${XDG_CACHE_HOME:-$HOME/.cache}/pgwisp

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

own_suite() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

# The sources of the machine's own release. One that is not Debian's cannot pass the check of the signature.
mirrors() {
  # shellcheck disable=SC2016 # apt fills these in
  apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' 'Created-By: Packages' |
    awk -v own="$(own_suite)" '($1 == own || $1 ~ /^(old)*stable$/) && $2 == "main" && !seen[$3]++ { print $3 }'
}

private_apt() { apt-get -c "$work/apt.conf" -qq "$@"; }

# open_suite deb|deb-src SUITE ARCHITECTURE: moves to a new folder, $work, in which `private_apt` knows just that suite.
open_suite() {
  if ! command -v apt-get >/dev/null || [[ ! -f $keyring ]]; then fail "this needs Debian's apt and $keyring"; fi
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" || exit
  mkdir -p lists/partial archives/partial
  cat >apt.conf <<END
Dir::Etc { SourceList "$work/sources.list"; SourceParts "-"; };
Dir::State { Lists "$work/lists"; status "/dev/null"; };
Dir::Cache "$work";
APT::Architecture "$3";
#clear APT::Architectures;
#clear APT::Update;
END
  ((EUID != 0)) || chown -R _apt .
  local mirror
  for mirror in $(mirrors); do
    echo "$1 [signed-by=$keyring arch=$3 target=Packages,Sources] $mirror $2 main" >sources.list
    if private_apt --error-on=any update; then return; fi
  done
  fail "no Debian mirror among apt's sources has $2"
}

# cached NAME COMMAND...: prints the cache's folder of that name. On first use, the command fills its last argument.
cached() {
  local folder=$cache/$1
  shift
  if [[ ! -d $folder ]]; then
    mkdir -p "$cache"
    exec 9>"$folder.lock"
    flock 9
    if [[ ! -d $folder ]]; then
      rm -rf "$folder.partial"
      "$@" "$folder.partial" >&2
      mv "$folder.partial" "$folder"
    fi
  fi
  echo "$folder"
}
