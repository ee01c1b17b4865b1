#include "types/text/keywords.h"

#include <algorithm>
#include <vector>

#include "types/define.h"
#include "types/text/quoting.h"

namespace pgwisp {
namespace {

// The keywords that every version has, each followed by a blank.
constexpr std::string_view unreserved_words =
    "abort absolute access action add admin after aggregate also alter always asensitive assertion assignment at "
    "atomic attach attribute backward before begin breadth by cache call called cascade cascaded catalog chain "
    "characteristics checkpoint class close cluster columns comment comments commit committed compression "
    "configuration conflict connection constraints content continue conversion copy cost csv cube current cursor "
    "cycle data database day deallocate declare defaults deferred definer delete delimiter delimiters depends depth "
    "detach dictionary disable discard document domain double drop each enable encoding encrypted enum escape event "
    "exclude excluding exclusive execute explain expression extension external family filter finalize first "
    "following force forward function functions generated global granted groups handler header hold hour identity "
    "if immediate immutable implicit import include including increment index indexes inherit inherits inline input "
    "insensitive insert instead invoker isolation key label language large last leakproof level listen load local "
    "location lock locked logged mapping match matched materialized maxvalue merge method minute minvalue mode "
    "month move name names new next nfc nfd nfkc nfkd no normalized nothing notify nowait nulls object of off oids "
    "old operator option options ordinality others over overriding owned owner parallel parameter parser partial "
    "partition passing password plans policy preceding prepare prepared preserve prior privileges procedural "
    "procedure procedures program publication quote range read reassign recursive ref referencing refresh "
    "reindex relative release rename repeatable replace replica reset restart restrict return returns revoke role "
    "rollback rollup routine routines rows rule savepoint schema schemas scroll search second security sequence "
    "sequences serializable server session set sets share show simple skip snapshot sql stable standalone start "
    "statement statistics stdin stdout storage stored strict strip subscription support sysid system tables "
    "tablespace temp template temporary text ties transaction transform trigger truncate trusted type types uescape "
    "unbounded uncommitted unencrypted unknown unlisten unlogged until update vacuum valid validate validator value "
    "varying version view views volatile whitespace within without work wrapper write xml year yes zone ";
constexpr std::string_view column_name_words =
    "between bigint bit boolean char character coalesce dec decimal exists extract float greatest grouping inout "
    "int integer interval least national nchar none normalize nullif numeric out overlay position precision real "
    "row setof smallint substring time timestamp treat trim values varchar xmlattributes xmlconcat xmlelement "
    "xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable ";
constexpr std::string_view type_or_function_name_words =
    "authorization binary collation concurrently cross current_schema freeze full ilike inner is isnull join left "
    "like natural notnull outer overlaps right similar tablesample verbose ";
constexpr std::string_view reserved_words =
    "all analyse analyze and any array as asc asymmetric both case cast check collate column constraint create "
    "current_catalog current_date current_role current_time current_timestamp current_user default deferrable desc "
    "distinct do else end except false fetch for foreign from grant group having in initially intersect into "
    "lateral leading limit localtime localtimestamp not null offset on only or order placing primary references "
    "returning select session_user some symmetric table then to trailing true union unique user using variadic when "
    "where window with ";
/// Those that can label a column only after AS.
constexpr std::string_view words_that_need_as =
    "array as char character create day except fetch filter for from grant group having hour intersect into isnull "
    "limit minute month notnull offset on order over overlaps precision returning second to union varying where "
    "window with within without year ";

std::vector<std::string_view> split(std::string_view words) {
  std::vector<std::string_view> all;
  for (; !words.empty(); words.remove_prefix(all.back().size() + 1)) all.push_back(words.substr(0, words.find(' ')));
  return all;
}

struct Keyword {
  std::string_view word;
  KeywordCategory category;
  Versions versions = {};
};

/// Each `word` here is a list.
constexpr Keyword keyword_lists[] = {
    {unreserved_words, KeywordCategory::unreserved},
    {column_name_words, KeywordCategory::column_name},
    {type_or_function_name_words, KeywordCategory::type_or_function_name},
    {reserved_words, KeywordCategory::reserved},
    {"recheck ", KeywordCategory::unreserved, until(17)},
    {"absent format indent keys scalar ", KeywordCategory::unreserved, since(16)},
    {"json ", KeywordCategory::unreserved, {16, 16}},
    {"json_array json_arrayagg json_object json_objectagg ", KeywordCategory::column_name, since(16)},
    {"system_user ", KeywordCategory::reserved, since(16)},
    {"conditional empty error keep nested omit path plan quotes source string target unconditional ",
     KeywordCategory::unreserved, since(17)},
    {"json json_exists json_query json_scalar json_serialize json_table json_value merge_action ",
     KeywordCategory::column_name, since(17)},
    {"enforced objects period virtual ", KeywordCategory::unreserved, since(18)},
};

const std::vector<Keyword>& keywords() {
  static const std::vector<Keyword> sorted = [] {
    std::vector<Keyword> all;
    for (const Keyword& list : keyword_lists) {
      if (!list.versions.apply()) continue;
      for (const std::string_view word : split(list.word)) all.push_back({word, list.category});
    }
    std::ranges::sort(all, {}, &Keyword::word);
    return all;
  }();
  return sorted;
}

std::string_view describe(KeywordCategory category) {
  switch (category) {
    case KeywordCategory::unreserved: return "unreserved";
    case KeywordCategory::column_name: return "unreserved (cannot be function or type name)";
    case KeywordCategory::type_or_function_name: return "reserved (can be function or type name)";
    default: return "reserved";
  }
}

struct KeywordRows {
  std::size_t position = 0;
  std::vector<std::string_view> need_as = split(words_that_need_as);

  std::optional<std::tuple<Text, InternalChar, bool, Text, Text>> next(Arena&) {
    if (position == keywords().size()) return std::nullopt;
    const auto [word, category, versions] = keywords()[position++];
    const bool bare = !std::ranges::binary_search(need_as, word);
    return {{word,
             {static_cast<std::uint8_t>(category)},
             bare,
             describe(category),
             std::string_view(bare ? "can be bare label" : "requires AS")}};
  }
};

KeywordRows list_keywords() { return {}; }

constexpr auto functions = builtins(
    set_function<list_keywords>("pg_get_keywords").outputs("word,catcode,barelabel,catdesc,baredesc").stable());

}  // namespace

KeywordCategory keyword_category(std::string_view word) {
  const auto found = std::ranges::lower_bound(keywords(), word, {}, &Keyword::word);
  return found != keywords().end() && found->word == word ? found->category : KeywordCategory::unreserved;
}

std::optional<Versions> versions_with_keyword(std::string_view word) {
  for (const Keyword& list : keyword_lists) {
    if (list.category != KeywordCategory::unreserved && !list.versions.apply() &&
        std::ranges::count(split(list.word), word) != 0)
      return list.versions;
  }
  return std::nullopt;
}

extern constinit const Module keyword_module{.functions = functions};

}  // namespace pgwisp
