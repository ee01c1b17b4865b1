#include "sql/syntax/utility/utility.h"

#include <string>

#include "sql/syntax/reader.h"

namespace pgwisp::syntax {
namespace {

using Body = decltype(UtilityStatement::body);

TransactionMode read_mode(pg::DefElem& node, Reader& reader) {
  const Option mode = read_option(node, reader);
  if (mode.kind == Option::string) return {mode.name, mode.text};
  return {mode.name, mode.value != 0 ? "on" : "off"};
}

Body read_transaction(pg::TransactionStmt& node, Reader& reader) {
  const auto kind = enumerator<TransactionCommand::Kind>(
      take(node.kind), {pg::TRANS_STMT_BEGIN, pg::TRANS_STMT_START, pg::TRANS_STMT_COMMIT, pg::TRANS_STMT_ROLLBACK,
                        pg::TRANS_STMT_SAVEPOINT, pg::TRANS_STMT_RELEASE, pg::TRANS_STMT_ROLLBACK_TO,
                        pg::TRANS_STMT_PREPARE, pg::TRANS_STMT_COMMIT_PREPARED, pg::TRANS_STMT_ROLLBACK_PREPARED});
  return TransactionCommand{kind, take(node.chain), reader.text(take(node.savepoint_name)),
                            reader.list(take(node.options), read_mode), reader.text(take(node.gid))};
}

SetVariable::Value read_set_value(Node node, Reader& reader) {
  reader.refuse_parameter(node);
  const auto* literal = reader.expression(node)->as<Literal>();
  if (literal == nullptr) throw unsupported_node(node);
  if (literal->form == Literal::integer) return {reader.arena().copy(std::to_string(literal->value))};
  return {literal->text, literal->form == Literal::string};
}

Body read_set(pg::VariableSetStmt& node, Reader& reader) {
  if (node.kind != pg::VAR_SET_MULTI) return read_set_variable(node, reader);
  ignore(node.kind, node.jumble_args);
  const std::string_view name = take(node.name);
  if (name == "TRANSACTION SNAPSHOT") {
    if (take(node.is_local))
      throw SqlError(SqlState::feature_not_supported, "SET LOCAL TRANSACTION SNAPSHOT is not implemented");
    return SetSnapshot{read_set_value(Node(take(node.args)).at(0), reader).text};
  }
  return SetTransaction{name != "TRANSACTION", take(node.is_local), reader.list(take(node.args), read_mode)};
}

Body read_alter_system(pg::AlterSystemStmt& node, Reader& reader) {
  return AlterSystem{reader.read(take(node.setstmt), read_set_variable)};
}

Body read_show(pg::VariableShowStmt& node, Reader& reader) { return Show{reader.text(take(node.name))}; }

Body read_set_constraints(pg::ConstraintsSetStmt& node, Reader& reader) {
  return SetConstraints{
      reader.list(take(node.constraints), [&](Node name) -> QualifiedName { return reader.relation_name(name); }),
      take(node.deferred)};
}

Body read_prepare(pg::PrepareStmt& node, Reader& reader) {
  const Statement statement = reader.statement(take(node.query));
  if (statement.as<Query>() == nullptr) throw not_supported("PREPARE of SELECT INTO");
  return Prepare{reader.text(take(node.name)),
                 reader.list(take(node.argtypes), [&](Node type) { return reader.type_name(type); }), statement};
}

Body read_execute(pg::ExecuteStmt& node, Reader& reader) {
  return ExecutePrepared{reader.text(take(node.name)), reader.expressions(take(node.params))};
}

Body read_deallocate(pg::DeallocateStmt& node, Reader& reader) {
  return Deallocate{take(node.isall) ? "" : reader.text(take(node.name))};
}

Body read_declare(pg::DeclareCursorStmt& node, Reader& reader) {
  const auto has = [options = take(node.options)](int flags) { return (options & flags) == flags; };
  if (has(CURSOR_OPT_SCROLL | CURSOR_OPT_NO_SCROLL)) {
    throw SqlError(SqlState::invalid_cursor_definition, "cannot specify both SCROLL and NO SCROLL");
  }
  if (has(CURSOR_OPT_INSENSITIVE | CURSOR_OPT_ASENSITIVE)) {
    throw SqlError(SqlState::invalid_cursor_definition, "cannot specify both ASENSITIVE and INSENSITIVE");
  }
  DeclareCursor cursor{reader.text(take(node.portalname)), has(CURSOR_OPT_BINARY), has(CURSOR_OPT_HOLD),
                       has(CURSOR_OPT_INSENSITIVE)};
  if (has(CURSOR_OPT_SCROLL) || has(CURSOR_OPT_NO_SCROLL)) cursor.scroll = has(CURSOR_OPT_SCROLL);
  cursor.query = reader.statement(take(node.query));
  if (cursor.query.as<Query>() == nullptr)
    throw SqlError(SqlState::syntax_error, "SELECT ... INTO is not allowed here");
  return cursor;
}

Body read_fetch(pg::FetchStmt& node, Reader& reader) {
  const auto direction = enumerator<Fetch::Direction>(
      take(node.direction), {pg::FETCH_FORWARD, pg::FETCH_BACKWARD, pg::FETCH_ABSOLUTE, pg::FETCH_RELATIVE});
  return Fetch{reader.text(take(node.portalname)), direction, take(node.howMany), take(node.ismove)};
}

Body read_close(pg::ClosePortalStmt& node, Reader& reader) { return CloseCursor{reader.text(take(node.portalname))}; }

Body read_discard(pg::DiscardStmt& node, Reader&) {
  return Discard{enumerator<Discard::Target>(
      take(node.target), {pg::DISCARD_ALL, pg::DISCARD_PLANS, pg::DISCARD_SEQUENCES, pg::DISCARD_TEMP})};
}

Body read_lock(pg::LockStmt& node, Reader& reader) {
  return LockTables{reader.list(take(node.relations), read_relation_name), take(node.mode), take(node.nowait)};
}

Body read_vacuum(pg::VacuumStmt& node, Reader& reader) {
  reader.check_words(Addition::in_vacuum);
  return Vacuum{!take(node.is_vacuumcmd), reader.options(take(node.options)),
                reader.list(take(node.rels), [&](pg::VacuumRelation& item) {
                  return Vacuum::Target{reader.relation_name(take(item.relation)), reader.names(take(item.va_cols))};
                })};
}

Body read_checkpoint(pg::CheckPointStmt&, Reader&) { return Checkpoint{}; }

Body read_explain(pg::ExplainStmt& node, Reader& reader) {
  return Explain{reader.options(take(node.options)), reader.statement(take(node.query))};
}

Body read_listen(pg::ListenStmt& node, Reader& reader) { return Listen{reader.text(take(node.conditionname)), false}; }

Body read_unlisten(pg::UnlistenStmt& node, Reader& reader) {
  return Listen{reader.text(take(node.conditionname)), true};
}

Body read_notify(pg::NotifyStmt& node, Reader& reader) {
  return Notify{reader.text(take(node.conditionname)), reader.text(take(node.payload))};
}

Body read_do(pg::DoStmt& node, Reader& reader) {
  std::optional<std::string_view> language;
  std::optional<std::string_view> source;
  for (const Option& option : reader.options(take(node.args))) {
    std::optional<std::string_view>& given = option.name == "as" ? source : language;
    if (given) throw SqlError(SqlState::syntax_error, "conflicting or redundant options").at(option.location);
    given = option.text;
  }
  if (!source) throw SqlError(SqlState::syntax_error, "no inline code specified");
  return DoBlock{language.value_or("plpgsql"), *source};
}

Body read_procedure_call(pg::CallStmt& node, Reader& reader) {
  return CallProcedure{reader.expression(take(node.funccall))->as<Call>()};
}

constexpr KindReader<Body> utility_readers[] = {
    reads<read_transaction>(),  reads<read_set>(),        reads<read_show>(),       reads<read_set_constraints>(),
    reads<read_prepare>(),      reads<read_execute>(),    reads<read_deallocate>(), reads<read_declare>(),
    reads<read_fetch>(),        reads<read_close>(),      reads<read_discard>(),    reads<read_lock>(),
    reads<read_vacuum>(),       reads<read_checkpoint>(), reads<read_explain>(),    reads<read_listen>(),
    reads<read_unlisten>(),     reads<read_notify>(),     reads<read_do>(),         reads<read_procedure_call>(),
    reads<read_alter_system>(),
};

}  // namespace

SetVariable read_set_variable(pg::VariableSetStmt& node, Reader& reader) {
  const auto kind = find_enumerator<SetVariable::Kind>(
      take(node.kind), {pg::VAR_SET_VALUE, pg::VAR_SET_DEFAULT, pg::VAR_SET_CURRENT, pg::VAR_RESET, pg::VAR_RESET_ALL});
  if (!kind) throw not_supported("transaction modes as a stored setting");
  SetVariable set{*kind, take(node.is_local), reader.text(take(node.name))};
  if (const Node values = take(node.args); values.at(0).is<pg::TypeCast>()) {
    set.interval = reader.expression(values.at(0));
  } else {
    set.values = reader.list(values, [&](Node value) { return read_set_value(value, reader); });
  }
  ignore(node.jumble_args);
  return set;
}

const UtilityStatement* read_utility(Node node, Reader& reader) {
  for (const auto& [tag, read] : utility_readers) {
    if (tag == node.tag()) return reader.arena().make<UtilityStatement>(UtilityStatement{read(node, reader)});
  }
  return nullptr;
}

}  // namespace pgwisp::syntax
