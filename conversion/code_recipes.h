#pragma once

#include "conversion/code_table.h"

/// Where PostgreSQL's tables differ from ICU's, as found by sending every code through both.
namespace pgwisp::code_recipes {

extern const CodeRecipe shift_jis, euc_jp, euc_kr, uhc, gbk, big5;
extern const CodeRecipe latin1, latin2, latin3, latin4, latin5, latin6, latin7, latin8, latin9, latin10;
extern const CodeRecipe iso_8859_5, iso_8859_6, iso_8859_7, iso_8859_8, koi8r, koi8u, win866, win874;
extern const CodeRecipe win1250, win1251, win1252, win1253, win1254, win1255, win1256, win1257, win1258;

}  // namespace pgwisp::code_recipes
