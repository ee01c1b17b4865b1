#include <array>

#include "sql/system/functions/modules.h"

namespace pgwisp {

Family system_family() {
  static constexpr auto modules = std::to_array<const Module*>({&object_identifier_module,
                                                                &acl_module,
                                                                &privilege_module,
                                                                &definition_module,
                                                                &object_name_module,
                                                                &visibility_module,
                                                                &comment_module,
                                                                &catalog_array_module,
                                                                &absent_feature_module,
                                                                &relation_detail_module,
                                                                &size_module,
                                                                &statistics_object_module,
                                                                &encoding_information_module,
                                                                &relation_property_module,
                                                                &partition_module,
                                                                &type_limit_module,
                                                                &xml_mapping_module,
                                                                &relation_activity_module,
                                                                &statement_history_module,
                                                                &type_inspection_module});
  return modules;
}

}  // namespace pgwisp
