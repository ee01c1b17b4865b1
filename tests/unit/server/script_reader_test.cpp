#include "server/init/script_reader.h"

#include <gtest/gtest.h>

#include "conversion/encoding.h"

namespace pgwisp::server {
namespace {

using Pieces = std::vector<std::string_view>;

Pieces split(std::string_view script, const ScriptReader::Dialect& dialect = {}) {
  Pieces pieces;
  ScriptReader reader(script);
  while (const std::optional<std::string_view> piece = reader.next(dialect)) {
    pieces.push_back(*piece);
    if (piece->starts_with("COPY")) pieces.push_back(reader.take_copy_data());
  }
  return pieces;
}

TEST(ScriptReader, ASemicolonInsideAnythingEndsNothing) {
  for (const std::string statement :
       {"a ';'';';", R"(a E'\';''\';';)", R"(a '\';)", R"(a ";"";";)", "a $$;$$;", "a $x$ $$; $x$;", "a $1, b$c$;",
        "a /* ; /* ; */ ; */;", "a -- ;\n;", "a (b; c);", "begin;", R"(a type'\';)",
        "create function f() begin atomic select case when a then b end; select 1; end;"}) {
    EXPECT_EQ(split(statement + " z"), (Pieces{statement, "z"}));
  }
}

TEST(ScriptReader, SkipsMarksAndCommentsAndFindsCommands) {
  EXPECT_EQ(split("\xEF\xBB\xBF-- c\r\n\\restrict k\r\na;\r\n/* d */"), (Pieces{"\\restrict k", "a;"}));
  EXPECT_EQ(split("a; /* open; b;"), (Pieces{"a;", "/* open; b;"}));
}

TEST(ScriptReader, CopyDataStartsOnTheNextLine) {
  EXPECT_EQ(split("COPY t;\r\n1\t';\r\n\\.\r\nb;"), (Pieces{"COPY t;", "1\t';\r\n", "b;"}));
  EXPECT_EQ(split("COPY t; COPY u; b;\n1\n\\.\n2\n\\.\nc;"), (Pieces{"COPY t;", "1\n", "COPY u;", "2\n", "b;", "c;"}));
  EXPECT_EQ(split("COPY t;\n1"), (Pieces{"COPY t;", "1"}));
}

TEST(ScriptReader, FollowsTheDialect) {
  EXPECT_EQ(split(R"(a '\';'; b)", {.standard_strings = false}), (Pieces{R"(a '\';';)", "b"}));
  EXPECT_EQ(split("a E'\x95\\'; b", {.encoding = Encoding::find("SJIS")}), (Pieces{"a E'\x95\\';", "b"}));
}

TEST(ScriptReader, CountsLinesWhateverEndsThem) {
  const std::string_view script = "a\nb\r\nc\rd";
  const ScriptReader reader(script);
  EXPECT_EQ(reader.line_of(script.data()), 1U);
  EXPECT_EQ(reader.line_of(&script[2]), 2U);
  EXPECT_EQ(reader.line_of(&script.back()), 4U);
}

}  // namespace
}  // namespace pgwisp::server
