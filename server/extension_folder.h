#pragma once

#include <memory>

#include "sql/context/extension_files.h"

namespace pgwisp::server {

/// For `--extension-dir`. Nothing is read until a statement asks.
std::shared_ptr<const ExtensionFiles> open_extension_folder(const std::string& path);

}  // namespace pgwisp::server
