#include "base/byte_reader.h"
#include "runtime/interrupts.h"
#include "types/define_comparisons.h"
#include "types/search/values/lexeme_syntax.h"
#include "types/search/values/query_parser.h"

// tsquery's formats, operators and operator classes.
namespace pgwisp::text_search {
namespace {

constexpr std::uint8_t operand_tag = 1;
constexpr std::uint8_t operator_tag = 2;

Datum input(std::string_view text, const Io& io) {
  return parse_query(text, QuerySyntax::operators, nullptr, io.context, io.arena).to_datum();
}

SqlError malformed(std::string_view message) { return {SqlState::internal_error, "{}", message}; }

void receive_item(ByteReader& in, const Io& io, QueryWriter& writer) {
  const auto tag = in.read<std::uint8_t>();
  if (tag == operand_tag) {
    const QueryItem item{.weights = in.read<std::uint8_t>(), .is_prefix = in.read<std::uint8_t>() != 0};
    const std::string_view text = receive_lexeme(in, io);
    if (item.weights >> weight_letters.size() != 0) throw malformed("invalid tsquery: invalid weight bitmap");
    if (text.size() > max_lexeme_size) throw malformed("invalid tsquery: operand too long");
    return writer.add(item, text);
  }
  if (tag != operator_tag) throw malformed(fmt::format("unrecognized tsquery node type: {}", tag));
  const auto number = in.read<std::uint8_t>();
  if (number == 0 || number > static_cast<int>(Term::phrase))
    throw malformed(fmt::format("invalid tsquery: unrecognized operator type {}", number));
  QueryItem item{.term = static_cast<Term>(number)};
  if (item.term == Term::phrase) item.distance = in.read<std::int16_t>();
  writer.add(item);
}

Datum receive(ByteReader& in, const Io& io) {
  const auto count = in.read<std::uint32_t>();
  QueryWriter writer;
  for (std::uint32_t index = 0; index < count; ++index) {
    if (writer.is_whole()) throw malformed("malformed tsquery: extra nodes");
    receive_item(in, io, writer);
  }
  if (count > 0 && !writer.is_whole()) throw malformed("malformed tsquery: operand not found");
  return writer.finish(io.arena).to_datum();
}

void send(Buffer& out, Datum value, const Io& io) {
  const TsQuery query = TsQuery::from(value);
  out.append_big_endian(static_cast<std::uint32_t>(query.size()));
  for (std::size_t index = 0; index < query.size(); ++index) {
    const QueryItem item = query[index];
    if (item.term == Term::operand) {
      for (const int byte : {int{operand_tag}, int{item.weights}, item.is_prefix ? 1 : 0})
        out.append(static_cast<char>(byte));
      send_lexeme(out, query.text(item), io);
    } else {
      out.append(static_cast<char>(operator_tag));
      out.append(static_cast<char>(item.term));
      if (item.term == Term::phrase) out.append_big_endian(item.distance);
    }
  }
}

TsQuery join(Arena& arena, QueryItem item, TsQuery left, TsQuery right) {
  if (left.empty()) return right;
  if (right.empty()) return left;
  QueryWriter writer;
  writer.add(item);
  writer.add(right);
  writer.add(left);
  return writer.finish(arena);
}

TsQuery both(Arena& arena, TsQuery left, TsQuery right) {
  return join(arena, {.term = Term::conjunction}, left, right);
}

TsQuery either(Arena& arena, TsQuery left, TsQuery right) {
  return join(arena, {.term = Term::disjunction}, left, right);
}

TsQuery phrase(Arena& arena, TsQuery left, TsQuery right, std::int32_t distance) {
  return join(arena, {.term = Term::phrase, .distance = checked_distance(distance)}, left, right);
}

TsQuery followed_by(Arena& arena, TsQuery left, TsQuery right) { return phrase(arena, left, right, 1); }

TsQuery negate(Arena& arena, TsQuery query) {
  if (query.empty()) return query;
  QueryWriter writer;
  writer.add(QueryItem{.term = Term::negation});
  writer.add(query);
  return writer.finish(arena);
}

std::int32_t node_count(TsQuery query) { return static_cast<std::int32_t>(query.size()); }

/// What an index can look for; null if that is nothing.
const QueryNode* without_negations(Arena& arena, TsQuery query, std::size_t index) {
  check_stack_depth();
  check_interrupts();
  const QueryItem item = query[index];
  if (item.term == Term::operand) return arena.make<QueryNode>(QueryNode{item, query.text(item)});
  if (item.term == Term::negation) return nullptr;
  const QueryNode* left = without_negations(arena, query, index + item.offset);
  const QueryNode* right = without_negations(arena, query, index + 1);
  if (left != nullptr && right != nullptr) return arena.make<QueryNode>(QueryNode{item, {}, left, right});
  return item.term == Term::disjunction ? nullptr : left != nullptr ? left : right;
}

Text query_tree(Arena& arena, TsQuery query) {
  if (query.empty()) return {"", 0};
  const QueryNode* root = without_negations(arena, query, 0);
  if (root == nullptr) return {"T", 1};
  Buffer text;
  write_query(text, pack(arena, root));
  return arena.copy(text.view());
}

ChargedVector<std::string_view> distinct_operands(TsQuery query) {
  ChargedVector<std::string_view> texts;
  for (std::size_t index = 0; index < query.size(); ++index) {
    if (query[index].term == Term::operand) texts.push_back(query.text(query[index]));
  }
  std::ranges::sort(texts, [](std::string_view left, std::string_view right) {
    check_interrupts();
    return left < right;
  });
  texts.erase(std::ranges::unique(texts).begin(), texts.end());
  return texts;
}

bool contains(TsQuery whole, TsQuery part) {
  return std::ranges::includes(distinct_operands(whole), distinct_operands(part));
}

bool is_contained(TsQuery part, TsQuery whole) { return contains(whole, part); }

std::int32_t query_order(TsQuery left, TsQuery right) {
  return compare_queries(left.to_datum(), right.to_datum(), nullptr);
}

constexpr TypeOps ops{.representation = tsquery_oid,
                      .input = input,
                      .output = [](Buffer& out, Datum value, const Io&) { write_query(out, TsQuery::from(value)); },
                      .receive = receive,
                      .send = send,
                      .compare = compare_queries};

constexpr Type types[] = {{.oid = tsquery_oid, .name = "tsquery", .array = 3645, .ops = &ops}};

constexpr auto functions =
    builtins(comparisons<"tsquery_", tsquery_oid, tsquery_oid, compare_queries>(), function<query_order>("tsquery_cmp"),
             function<both>("tsquery_and").as_operator("&&"), function<either>("tsquery_or").as_operator("||"),
             function<followed_by>("tsquery_phrase").as_operator("<->"), function<phrase>("tsquery_phrase"),
             function<negate>("tsquery_not").as_operator("!!"), function<node_count>("numnode"),
             function<query_tree>("querytree"), function<contains>("tsq_mcontains").as_operator("@>"),
             function<is_contained>("tsq_mcontained").as_operator("<@"));

constexpr BuiltinClass classes[] = {
    {10074, oid::btree_method, "tsquery_ops", tsquery_oid, 3683},
    {10075, oid::gist_method, "tsquery_ops", tsquery_oid, 3702, "", true, KeyComparison::as_type, oid::int8},
};

}  // namespace

extern constinit const Module query_type_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp::text_search
