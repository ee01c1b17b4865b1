#include "sql/commands/kinds/usual.h"

namespace pgwisp::ddl {
namespace {

/// A view's rule goes only with the view.
void detach_rule(Erasure&, const Object&, const catalog::Address&) {}

}  // namespace

constinit const KindCommands commands_for_rule{
    .describe = usual::describe_part,
    .detach = detach_rule,
};

}  // namespace pgwisp::ddl
