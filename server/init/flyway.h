#pragma once

#include "server/init/script_list.h"

namespace pgwisp::server {

/// Whether it has the name of a versioned, baseline or repeatable migration.
bool is_flyway_migration(const std::filesystem::path& file);

/// Adds what `flyway migrate` runs on an empty database, from the folder and those below it. The folder's own scripts
/// with other names run too: before the migrations or after them, as their names sort.
void add_flyway_folder(const std::filesystem::path& folder, ScriptList& list);

}  // namespace pgwisp::server
