#include <vector>

#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/search/values/vector.h"

// The functions that edit a tsvector or take it apart.
namespace pgwisp::text_search {
namespace {

std::int32_t length(TsVector vector) { return static_cast<std::int32_t>(vector.size()); }

TsVector strip(Arena& arena, TsVector vector) {
  VectorWriter writer;
  for (std::size_t index = 0; index < vector.size(); ++index) writer.add(vector[index].text);
  return writer.finish(arena);
}

/// For each lexeme, whether the array has it.
std::vector<bool> listed_in(TsVector vector, const Array& texts) {
  std::vector<bool> listed(vector.size());
  for (const Datum text : texts) {
    check_interrupts();
    if (text.is_null()) continue;
    if (const auto [begin, end] = vector.find(text.bytes(), false); begin != end) listed[begin] = true;
  }
  return listed;
}

int weight_of(InternalChar letter) {
  const auto character = static_cast<char>(letter.value);
  if (const int weight = weight_named(character); weight >= 0) return weight;
  const bool is_printable = letter.value >= ' ' && letter.value <= '~';
  throw SqlError(SqlState::invalid_parameter_value, "unrecognized weight: \"{}\"",
                 is_printable ? std::string(1, character) : fmt::format("\\{:03o}", letter.value));
}

/// With no `chosen`, all lexemes are.
TsVector with_weight(Arena& arena, TsVector vector, InternalChar letter, const std::vector<bool>* chosen) {
  const int weight = weight_of(letter);
  const std::string_view original = vector.to_datum().bytes();
  char* const copy = arena.allocate(original.size());
  std::ranges::copy(original, copy);
  for (std::size_t index = 0; index < vector.size(); ++index) {
    if (chosen != nullptr && !(*chosen)[index]) continue;
    const Lexeme lexeme = vector[index];
    char* cursor = copy + (lexeme.text.data() - original.data()) + lexeme.text.size();
    for (std::size_t each = 0; each < lexeme.position_count; ++each)
      cursor = store(cursor, Position::at(lexeme[each].place(), weight));
  }
  return TsVector({copy, original.size()});
}

TsVector set_weight(Arena& arena, TsVector vector, InternalChar letter) {
  return with_weight(arena, vector, letter, nullptr);
}

TsVector set_weight_of(Arena& arena, TsVector vector, InternalChar letter, TextArray lexemes) {
  const std::vector<bool> chosen = listed_in(vector, lexemes);
  return with_weight(arena, vector, letter, &chosen);
}

TsVector delete_all(Arena& arena, TsVector vector, TextArray lexemes) {
  const std::vector<bool> doomed = listed_in(vector, lexemes);
  VectorWriter writer;
  for (std::size_t index = 0; index < vector.size(); ++index) {
    if (!doomed[index]) writer.add(vector[index]);
  }
  return writer.finish(arena);
}

TsVector delete_one(Arena& arena, TsVector vector, Text lexeme) {
  const std::string_view text = lexeme;
  return delete_all(arena, vector, make_text_array(arena, {&text, 1}));
}

TsVector filter(Arena& arena, TsVector vector, ArrayOf<oid::internal_char_array> letters) {
  int kept = 0;
  for (const Datum letter : letters) {
    if (letter.is_null()) throw SqlError(SqlState::null_value_not_allowed, "weight array may not contain nulls");
    kept |= 1 << weight_of(InternalChar::from(letter));
  }
  VectorWriter writer;
  for (std::size_t index = 0; index < vector.size(); ++index) {
    const Lexeme lexeme = vector[index];
    bool is_added = false;
    for (std::size_t each = 0; each < lexeme.position_count; ++each) {
      if ((kept >> lexeme[each].weight() & 1) == 0) continue;
      if (!std::exchange(is_added, true)) writer.add(lexeme.text);
      writer.add(lexeme[each]);
    }
  }
  return writer.finish(arena);
}

/// Gives the writer's last lexeme, whose last place is `previous`, these positions too.
void add_shifted(VectorWriter& writer, int previous, const Lexeme& lexeme, int shift) {
  for (std::size_t each = 0; each < lexeme.position_count; ++each) {
    if (previous == last_place || writer.position_count() == max_position_count) return;
    const Position shifted = Position::at(lexeme[each].place() + shift, lexeme[each].weight());
    writer.add(shifted);
    previous = shifted.place();
  }
}

int final_place(const Lexeme& lexeme) {
  return lexeme.position_count > 0 ? lexeme[lexeme.position_count - 1].place() : 0;
}

TsVector concatenate(CallFrame& frame, TsVector left, TsVector right) {
  int shift = 0;
  for (std::size_t index = 0; index < left.size(); ++index) shift = std::max(shift, final_place(left[index]));
  auto& writer = frame.cache<VectorWriter>();
  writer.clear();
  std::size_t next = 0;
  for (std::size_t index = 0; index < right.size(); ++index) {
    const Lexeme lexeme = right[index];
    while (next < left.size() && left[next].text < lexeme.text) writer.add(left[next++]);
    const Lexeme start = next < left.size() && left[next].text == lexeme.text ? left[next++] : Lexeme{lexeme.text, 0};
    writer.add(start);
    add_shifted(writer, final_place(start), lexeme, shift);
  }
  while (next < left.size()) writer.add(left[next++]);
  return writer.finish(frame.arena());
}

TextArray to_array(Arena& arena, TsVector vector) {
  const std::span<std::string_view> texts = arena.make_array<std::string_view>(vector.size());
  for (std::size_t index = 0; index < vector.size(); ++index) texts[index] = vector[index].text;
  return make_text_array(arena, texts);
}

TsVector from_array(Arena& arena, TextArray lexemes) {
  VectorBuilder builder;
  for (const Datum lexeme : lexemes) {
    check_interrupts();
    if (lexeme.is_null()) throw SqlError(SqlState::null_value_not_allowed, "lexeme array may not contain nulls");
    if (lexeme.bytes().empty())
      throw SqlError(SqlState::zero_length_character_string, "lexeme array may not contain empty strings");
    builder.add(lexeme.bytes(), Position{0});
  }
  return builder.finish(arena);
}

struct LexemeRows {
  using Row = std::tuple<Text, DatumOf<oid::int2_array>, DatumOf<oid::text_array>>;

  std::optional<Row> next(Arena& arena) {
    if (index == vector.size()) return std::nullopt;
    const Lexeme lexeme = vector[index++];
    if (lexeme.position_count == 0) return Row{lexeme.text, {Datum::null()}, {Datum::null()}};
    const std::span<Datum> places = arena.make_array<Datum>(lexeme.position_count);
    const std::span<std::string_view> weights = arena.make_array<std::string_view>(lexeme.position_count);
    for (std::size_t each = 0; each < lexeme.position_count; ++each) {
      places[each] = Datum::of_integer(lexeme[each].place());
      weights[each] = weight_letters.substr(lexeme[each].weight(), 1);
    }
    return Row{
        lexeme.text, {make_array(arena, ElementType::builtin(oid::int2), places)}, {make_text_array(arena, weights)}};
  }

  TsVector vector;
  std::size_t index = 0;
};

LexemeRows unnest(TsVector vector) { return {vector}; }

constexpr auto functions =
    builtins(function<length>("length"), function<strip>("strip"), function<set_weight>("setweight"),
             function<set_weight_of>("setweight"), function<delete_one>("ts_delete"), function<delete_all>("ts_delete"),
             function<filter>("ts_filter"), function<concatenate>("tsvector_concat").as_operator("||"),
             function<to_array>("tsvector_to_array"), function<from_array>("array_to_tsvector"),
             set_function<unnest>("unnest").named("tsvector").outputs("lexeme, positions, weights"));

}  // namespace

extern constinit const Module vector_function_module{.functions = functions};

}  // namespace pgwisp::text_search
