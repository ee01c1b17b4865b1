#!/usr/bin/env bash
# Turns the variables and the command of the postgres image into pgwisp's options. Any other command runs as it is.
set -euo pipefail

fail() {
  echo "pgwisp: $*" >&2
  exit 1
}

# Exports NAME, taking it from the file that NAME_FILE names, or else from the default.
settle() {
  local name=$1 default=${2:-} file=${1}_FILE
  if [[ -n ${!file:-} ]]; then
    [[ -z ${!name:-} ]] || fail "both $name and $file are set"
    [[ -r ${!file} ]] || fail "$file names ${!file}, which user $(id -u) cannot read"
    default=$(<"${!file}")
  fi
  export "$name=${!name:-$default}"
  unset "$file"
}

# Of initdb's options, those that change an answer or who gets in.
read_initdb_options() {
  local option value
  while (($# > 0)); do
    option=${1%%=*}
    case $1 in
      --*=*) value=${1#*=} ;;
      -[EA]?*) option=${1:0:2} value=${1:2} ;;
      *) value=${2:-} ;;
    esac
    case $option in
      --locale) locale=$value ;;
      --no-locale) locale=C ;;
      --lc-collate | --icu-locale) collation=$value ;;
      --builtin-locale) collation=${value/PG_UNICODE_FAST/C.UTF-8} ;;
      -A | --auth | --auth-host) method=${method:-$value} ;;
      -E | --encoding) [[ ${value,,} =~ ^(utf-?8|unicode)$ ]] || fail "data is stored as UTF8, so it cannot be $value" ;;
    esac
    shift
  done
}

# The options of postgres that pgwisp spells differently. The rest, such as -c and pgwisp's own, pass through.
read_server_options() {
  while (($# > 0)); do
    case $1 in
      -h) options+=(--host "${2?-h needs a value}") && shift ;;
      -N) options+=(--max-connections "${2?-N needs a value}") && shift ;;
      -B | -D) shift ;;
      -F | -i) ;;
      --*=*) if [[ ${1%%=*} == *_* || $1 == --fsync=* ]]; then options+=(-c "${1#--}"); else options+=("$1"); fi ;;
      *) options+=("$1") ;;
    esac
    shift
  done
}

case ${1:-postgres} in
  postgres) shift $(($# > 0)) ;;
  -*) ;;
  *) exec "$@" ;;
esac
[[ ${1:-} != --help && ${1:-} != --version ]] || exec pgwisp "$1"

settle POSTGRES_USER postgres
settle POSTGRES_PASSWORD
settle POSTGRES_DB "$POSTGRES_USER"
settle POSTGRES_INITDB_ARGS

locale=en_US.utf8 collation='' method=${POSTGRES_HOST_AUTH_METHOD:-} options=()
# xargs splits at blanks and honours quotes, but runs nothing that the text holds.
words=$(xargs printf '%s\n' <<<"$POSTGRES_INITDB_ARGS") || fail "POSTGRES_INITDB_ARGS has an unmatched quote"
mapfile -t initdb_options <<<"$words"
read_initdb_options "${initdb_options[@]}"
read_server_options "$@"

if [[ -z $POSTGRES_PASSWORD && $method != trust ]]; then
  fail "set POSTGRES_PASSWORD, or POSTGRES_HOST_AUTH_METHOD=trust to let anyone in without one"
fi

PGWISP_PASSWORD=$POSTGRES_PASSWORD exec pgwisp --host '*' --port "${PGPORT:-5432}" \
  --socket-dir /var/run/postgresql --socket-auth trust --auth "${method:-scram-sha-256}" \
  --user "$POSTGRES_USER" --database "$POSTGRES_DB" --locale "${collation:-$locale}" \
  --init-program pgwisp-initdb-scripts "${options[@]}"
