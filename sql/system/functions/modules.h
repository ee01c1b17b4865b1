#pragma once

#include "types/builtin.h"

namespace pgwisp {

extern const Module object_identifier_module, acl_module, privilege_module, definition_module;
extern const Module object_name_module, visibility_module, comment_module, catalog_array_module, absent_feature_module;
extern const Module statistics_object_module, xml_mapping_module;
extern const Module relation_detail_module, size_module, encoding_information_module;
extern const Module relation_property_module, partition_module, type_limit_module;
extern const Module relation_activity_module, statement_history_module;
extern const Module type_inspection_module;

}  // namespace pgwisp
