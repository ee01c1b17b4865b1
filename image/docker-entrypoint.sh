#!/usr/bin/env bash
# Turns the variables and the command of the postgres image into pgwisp's options. Any other command runs as it is.
set -euo pipefail
# shellcheck source=image/pgwisp-functions.sh
source "${BASH_SOURCE[0]%/*}/pgwisp-functions.sh"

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
      --lc-collate) collation=$value ;;
      --icu-locale) collation=${value/-/_} ;;
      --builtin-locale) collation=${value/PG_UNICODE_FAST/C.UTF-8} ;;
      -A | --auth | --auth-host) method=${method:-$value} loopback_method=$value ;;
      -E | --encoding) [[ ${value,,} =~ ^(utf-?8|unicode)$ ]] || fail "data is stored as UTF8, so it cannot be $value" ;;
    esac
    shift
  done
}

# The options of postgres that pgwisp spells differently. The rest, such as -c and pgwisp's own, pass through.
read_server_options() {
  local help=''
  while (($# > 0)); do
    case $1 in
      -[hNBDS]?*) set -- "${1:0:2}" "${1:2}" "${@:2}" && continue ;;
      -h) options+=(--host "${2?-h needs a value}") && shift ;;
      -N) options+=(--max-connections "${2?-N needs a value}") && shift ;;
      -B | -D | -S) shift ;;
      -F | -i) ;;
      --*=*)
        help=${help:-$(pgwisp --help)}
        if [[ $help == *[\ ,]"${1%%=*} "* ]]; then options+=("$1"); else options+=(-c "${1#--}"); fi
        ;;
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

file_env POSTGRES_USER postgres
file_env POSTGRES_PASSWORD
file_env POSTGRES_DB "$POSTGRES_USER"
file_env POSTGRES_INITDB_ARGS

locale=${LC_ALL:-${LANG:-C}} collation='' method=${POSTGRES_HOST_AUTH_METHOD:-} loopback_method=trust options=()
[[ -z ${TZ:-} ]] || options+=(-c "timezone=${TZ#:}")
# xargs splits at blanks and honours quotes, but runs nothing that the text holds.
words=$(xargs printf '%s\n' <<<"$POSTGRES_INITDB_ARGS") || fail "POSTGRES_INITDB_ARGS has an unmatched quote"
mapfile -t initdb_options <<<"$words"
read_initdb_options "${initdb_options[@]}"
read_server_options "$@"

if [[ -z $POSTGRES_PASSWORD && $method != trust ]]; then
  fail "set POSTGRES_PASSWORD, or POSTGRES_HOST_AUTH_METHOD=trust to let anyone in without one"
fi

as_postgres=()
if ((EUID == 0)); then
  as_postgres=(setpriv --reuid postgres --regid postgres --init-groups)
  export HOME=/var/lib/postgresql
fi

PGWISP_PASSWORD=$POSTGRES_PASSWORD exec "${as_postgres[@]}" pgwisp --host '*' --port "${PGPORT:-5432}" \
  --socket-dir /var/run/postgresql --socket-auth trust --loopback-auth "$loopback_method" \
  --auth "${method:-scram-sha-256}" --user "$POSTGRES_USER" --database "$POSTGRES_DB" --locale "${collation:-$locale}" \
  --init-program pgwisp-initdb-scripts "${options[@]}"
