#include "sql/syntax/utility/utility.h"

#include <algorithm>

#include "sql/syntax/read_clauses.h"
#include "sql/syntax/reader.h"

namespace pgwisp::syntax {
namespace {

using Body = decltype(UtilityStatement::body);

/// The place of the node's enumerator among `names`, which are in the order of `Enum`.
template <class Enum>
std::optional<Enum> find_enumerator(Node node, std::initializer_list<std::string_view> names) {
  const auto* found = std::ranges::find(names, node.text());
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

List<TransactionMode> read_modes(Node options, Reader& reader) {
  return reader.list(options, [&](Node option) {
    const Node value = option["arg"];
    const std::string_view setting = reader.text(option["defname"]);
    if (setting == "transaction_isolation") return TransactionMode{setting, reader.text(value["sval"]["sval"])};
    return TransactionMode{setting, value["ival"]["ival"].integer() != 0 ? "on" : "off"};
  });
}

Body read_transaction(Node node, Reader& reader) {
  const auto kind = find_enumerator<TransactionCommand::Kind>(
      node["kind"], {"TRANS_STMT_BEGIN", "TRANS_STMT_START", "TRANS_STMT_COMMIT", "TRANS_STMT_ROLLBACK",
                     "TRANS_STMT_SAVEPOINT", "TRANS_STMT_RELEASE", "TRANS_STMT_ROLLBACK_TO", "TRANS_STMT_PREPARE"});
  if (!kind) throw not_supported("prepared transactions");
  return TransactionCommand{*kind, node["chain"].flag(), reader.text(node["savepoint_name"]),
                            read_modes(node["options"], reader)};
}

SetVariable::Value read_set_value(Node node, Reader& reader) {
  const auto* literal = reader.expression(node)->as<Literal>();
  if (literal == nullptr) throw SqlError(SqlState::syntax_error, "syntax error").at(node.location());
  if (literal->form == Literal::integer) return {reader.arena().copy(std::to_string(literal->value))};
  return {literal->text, literal->form == Literal::string};
}

Body read_set(Node node, Reader& reader) {
  if (node["kind"].text() != "VAR_SET_MULTI") return read_set_variable(node, reader);
  const std::string_view name = node["name"].text();
  if (name == "TRANSACTION SNAPSHOT") throw not_supported("SET TRANSACTION SNAPSHOT");
  return SetTransaction{name != "TRANSACTION", node["is_local"].flag(), read_modes(node["args"], reader)};
}

Body read_show(Node node, Reader& reader) { return Show{reader.text(node["name"])}; }

Body read_set_constraints(Node node, Reader& reader) {
  return SetConstraints{
      reader.list(node["constraints"], [&](Node name) -> QualifiedName { return reader.relation_name(name); }),
      node["deferred"].flag()};
}

Body read_prepare(Node node, Reader& reader) {
  const Statement statement = reader.statement(node["query"]);
  if (statement.as<Query>() == nullptr) throw not_supported("PREPARE of SELECT INTO");
  return Prepare{reader.text(node["name"]),
                 reader.list(node["argtypes"], [&](Node type) { return reader.type_name(type); }), statement};
}

Body read_execute(Node node, Reader& reader) {
  return ExecutePrepared{reader.text(node["name"]), reader.expressions(node["params"])};
}

Body read_deallocate(Node node, Reader& reader) { return Deallocate{reader.text(node["name"])}; }

Body read_declare(Node node, Reader& reader) {
  enum : std::int64_t { binary = 1, scroll = 2, no_scroll = 4, insensitive = 8, asensitive = 16, hold = 32 };
  const auto has = [options = node["options"].integer()](std::int64_t flags) { return (options & flags) == flags; };
  if (has(scroll | no_scroll)) {
    throw SqlError(SqlState::invalid_cursor_definition, "cannot specify both SCROLL and NO SCROLL");
  }
  if (has(insensitive | asensitive)) {
    throw SqlError(SqlState::invalid_cursor_definition, "cannot specify both ASENSITIVE and INSENSITIVE");
  }
  DeclareCursor cursor{reader.text(node["portalname"]), has(binary), has(hold), has(insensitive)};
  if (has(scroll) || has(no_scroll)) cursor.scroll = has(scroll);
  cursor.query = reader.statement(node["query"]);
  if (cursor.query.as<Query>() == nullptr)
    throw SqlError(SqlState::syntax_error, "SELECT ... INTO is not allowed here");
  return cursor;
}

Body read_fetch(Node node, Reader& reader) {
  const auto direction = find_enumerator<Fetch::Direction>(
      node["direction"], {"FETCH_FORWARD", "FETCH_BACKWARD", "FETCH_ABSOLUTE", "FETCH_RELATIVE"});
  return Fetch{reader.text(node["portalname"]), direction.value_or(Fetch::forward), node["howMany"].integer(),
               node["ismove"].flag()};
}

Body read_close(Node node, Reader& reader) { return CloseCursor{reader.text(node["portalname"])}; }

Body read_discard(Node node, Reader&) {
  return Discard{*find_enumerator<Discard::Target>(
      node["target"], {"DISCARD_ALL", "DISCARD_PLANS", "DISCARD_SEQUENCES", "DISCARD_TEMP"})};
}

Body read_lock(Node node, Reader& reader) {
  return LockTables{reader.list(node["relations"], [&](Node name) { return reader.relation_name(name); }),
                    static_cast<int>(node["mode"].integer()), node["nowait"].flag()};
}

Body read_vacuum(Node node, Reader& reader) {
  return Vacuum{!node["is_vacuumcmd"].flag(), reader.options(node["options"]),
                reader.list(node["rels"], [&](Node item) {
                  return Vacuum::Target{reader.relation_name(item["relation"]), reader.names(item["va_cols"])};
                })};
}

Body read_checkpoint(Node, Reader&) { return Checkpoint{}; }

Body read_explain(Node node, Reader& reader) {
  return Explain{reader.options(node["options"]), reader.statement(node["query"])};
}

Body read_listen(Node node, Reader& reader) {
  return Listen{reader.text(node["conditionname"]), node.is("UnlistenStmt")};
}

Body read_notify(Node node, Reader& reader) {
  return Notify{reader.text(node["conditionname"]), reader.text(node["payload"])};
}

Body read_do(Node node, Reader& reader) {
  std::optional<std::string_view> language;
  std::optional<std::string_view> source;
  for (const Option& option : reader.options(node["args"])) {
    std::optional<std::string_view>& given = option.name == "as" ? source : language;
    if (given) throw SqlError(SqlState::syntax_error, "conflicting or redundant options").at(option.location);
    given = option.text;
  }
  if (!source) throw SqlError(SqlState::syntax_error, "no inline code specified");
  return DoBlock{language.value_or("plpgsql"), *source};
}

Body read_call(Node node, Reader& reader) { return CallProcedure{read_function_call(node["funccall"], reader)}; }

constexpr std::pair<std::string_view, Body (*)(Node, Reader&)> readers[] = {
    {"TransactionStmt", read_transaction},
    {"VariableSetStmt", read_set},
    {"VariableShowStmt", read_show},
    {"ConstraintsSetStmt", read_set_constraints},
    {"PrepareStmt", read_prepare},
    {"ExecuteStmt", read_execute},
    {"DeallocateStmt", read_deallocate},
    {"DeclareCursorStmt", read_declare},
    {"FetchStmt", read_fetch},
    {"ClosePortalStmt", read_close},
    {"DiscardStmt", read_discard},
    {"LockStmt", read_lock},
    {"VacuumStmt", read_vacuum},
    {"CheckPointStmt", read_checkpoint},
    {"ExplainStmt", read_explain},
    {"ListenStmt", read_listen},
    {"UnlistenStmt", read_listen},
    {"NotifyStmt", read_notify},
    {"DoStmt", read_do},
    {"CallStmt", read_call},
};

}  // namespace

SetVariable read_set_variable(Node node, Reader& reader) {
  const auto kind = find_enumerator<SetVariable::Kind>(
      node["kind"], {"VAR_SET_VALUE", "VAR_SET_DEFAULT", "VAR_SET_CURRENT", "VAR_RESET", "VAR_RESET_ALL"});
  if (!kind) throw not_supported("transaction modes as a stored setting");
  SetVariable set{*kind, node["is_local"].flag(), reader.text(node["name"])};
  if (const Node first = node["args"].at(0); first.is("TypeCast")) {
    set.interval = reader.expression(first);
  } else {
    set.values = reader.list(node["args"], [&](Node value) { return read_set_value(value, reader); });
  }
  return set;
}

const UtilityStatement* read_utility(Node node, Reader& reader) {
  for (const auto& [kind, read] : readers) {
    if (node.is(kind)) return reader.arena().make<UtilityStatement>(UtilityStatement{read(node, reader)});
  }
  return nullptr;
}

}  // namespace pgwisp::syntax
