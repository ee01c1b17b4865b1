# shellcheck shell=bash
# To be sourced. Init scripts that are sourced too know these by the names that they have in the postgres image.

fail() {
  echo "pgwisp: $*" >&2
  exit 1
}

# file_env NAME [DEFAULT]: exports NAME, taking it from the file that NAME_FILE names, or else from the default.
file_env() {
  local name=$1 default=${2:-} file=${1}_FILE
  if [[ -n ${!file:-} ]]; then
    [[ -z ${!name:-} ]] || fail "both $name and $file are set"
    [[ -r ${!file} ]] || fail "$file names ${!file}, which user $(id -u) cannot read"
    default=$(<"${!file}")
  fi
  export "$name=${!name:-$default}"
  unset "$file"
}

docker_process_sql() {
  psql -v ON_ERROR_STOP=1 --no-password --no-psqlrc --username "$POSTGRES_USER" --dbname "$POSTGRES_DB" "$@"
}
