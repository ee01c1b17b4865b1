#include "conversion/code_recipes.h"

namespace pgwisp::code_recipes {
namespace {

using Form = Encoding::Form;

/// NEC's copies of the characters that IBM's extension has too.
constexpr CodeRange shift_jis_duplicates[] = {{0x8754, 0x875D}, {0x8782}, {0x8784}, {0x878A}, {0xED40, 0xEEFC}};
constexpr CodeMapping shift_jis_look_alikes[] = {{0x5C, 0xA5},     {0x7E, 0x203E}, {0x8160, 0x301C}, {0x8161, 0x2016},
                                                 {0x817C, 0x2212}, {0x8191, 0xA2}, {0x8192, 0xA3},   {0x81CA, 0xAC}};

/// PostgreSQL keeps IBM's extension in two other rows than ICU does.
constexpr CodeRange euc_jp_dropped[] = {{0xF9A1, 0xFCFE}, {0x8FA2B7}, {0x8FF3A1, 0x8FF3B7}};
constexpr CodeMapping euc_jp_changed[] = {
    {0x8FA2C3, 0xFFE4},    {0x8FF3F3, 0x2170, 10}, {0x8FF3FD, 0x2160, 2}, {0x8FF4A1, 0x2162, 8}, {0x8FF4A9, 0xFF07},
    {0x8FF4AA, 0xFF02},    {0x8FF4AB, 0x3231},     {0x8FF4AC, 0x2116},    {0x8FF4AD, 0x2121},    {0x8FF4AE, 0x70BB},
    {0x8FF4AF, 0x4EFC},    {0x8FF4B0, 0x50F4},     {0x8FF4B1, 0x51EC},    {0x8FF4B2, 0x5307},    {0x8FF4B3, 0x5324},
    {0x8FF4B4, 0xFA0E},    {0x8FF4B5, 0x548A},     {0x8FF4B6, 0x5759},    {0x8FF4B7, 0xFA0F, 2}, {0x8FF4B9, 0x589E},
    {0x8FF4BA, 0x5BEC},    {0x8FF4BB, 0x5CF5},     {0x8FF4BC, 0x5D53},    {0x8FF4BD, 0xFA11},    {0x8FF4BE, 0x5FB7},
    {0x8FF4BF, 0x6085},    {0x8FF4C0, 0x6120},     {0x8FF4C1, 0x654E},    {0x8FF4C2, 0x663B},    {0x8FF4C3, 0x6665},
    {0x8FF4C4, 0xFA12},    {0x8FF4C5, 0xF929},     {0x8FF4C6, 0x6801},    {0x8FF4C7, 0xFA13, 2}, {0x8FF4C9, 0x6A6B},
    {0x8FF4CA, 0x6AE2},    {0x8FF4CB, 0x6DF8},     {0x8FF4CC, 0x6DF2},    {0x8FF4CD, 0x7028},    {0x8FF4CE, 0xFA15, 2},
    {0x8FF4D0, 0x7501},    {0x8FF4D1, 0x7682},     {0x8FF4D2, 0x769E},    {0x8FF4D3, 0xFA17},    {0x8FF4D4, 0x7930},
    {0x8FF4D5, 0xFA18, 4}, {0x8FF4D9, 0x7AE7},     {0x8FF4DA, 0xFA1C, 2}, {0x8FF4DC, 0x7DA0},    {0x8FF4DD, 0x7DD6},
    {0x8FF4DE, 0xFA1E},    {0x8FF4DF, 0x8362},     {0x8FF4E0, 0xFA1F},    {0x8FF4E1, 0x85B0},    {0x8FF4E2, 0xFA20, 2},
    {0x8FF4E4, 0x8807},    {0x8FF4E5, 0xFA22},     {0x8FF4E6, 0x8B7F},    {0x8FF4E7, 0x8CF4},    {0x8FF4E8, 0x8D76},
    {0x8FF4E9, 0xFA23, 3}, {0x8FF4EC, 0x90DE},     {0x8FF4ED, 0xFA26},    {0x8FF4EE, 0x9115},    {0x8FF4EF, 0xFA27, 2},
    {0x8FF4F1, 0x9592},    {0x8FF4F2, 0xF9DC},     {0x8FF4F3, 0xFA29},    {0x8FF4F4, 0x973B},    {0x8FF4F5, 0x974D},
    {0x8FF4F6, 0x9751},    {0x8FF4F7, 0xFA2A, 3},  {0x8FF4FA, 0x999E},    {0x8FF4FB, 0x9AD9},    {0x8FF4FC, 0x9B72},
    {0x8FF4FD, 0xFA2D},    {0x8FF4FE, 0x9ED1}};
constexpr CodeMapping euc_jp_look_alikes[] = {{0x8FA2C3, 0xA6}};

constexpr CodeMapping euc_kr_changed[] = {{0xA2E8, 0x327E}};
constexpr CodeMapping uhc_changed[] = {{0xA2E8, 0x327E}, {0xC9A1, 0xE000, 94}, {0xFEA1, 0xE05E, 94}};
constexpr CodeMapping gbk_euro_sign[] = {{0x80, 0x20AC}};

/// ICU has Microsoft's variant of Big5, and PostgreSQL the older one of the Unicode Consortium.
constexpr CodeRange big5_dropped[] = {{0xA3E1}, {0xF9DD, 0xF9FE}};
constexpr CodeMapping big5_changed[] = {
    {0xA145, 0x2022},     {0xA14E, 0xFF64},    {0xA15A, 0xFFFD},     {0xA1C2, 0x203E},     {0xA1C3, 0xFFFD},
    {0xA1C5, 0xFFFD},     {0xA1E3, 0x223C},    {0xA1F2, 0x2641},     {0xA1F3, 0x2609},     {0xA1FE, 0xFFFD},
    {0xA240, 0xFFFD},     {0xA241, 0xFF0F},    {0xA242, 0xFF3C},     {0xA244, 0xA5},       {0xA246, 0xA2, 2},
    {0xA2CC, 0xFFFD},     {0xA2CE, 0xFFFD},    {0xC6A1, 0x30FE},     {0xC6A2, 0x309D, 2},  {0xC6A4, 0x3005},
    {0xC6A5, 0x3041, 83}, {0xC6F8, 0x30A1, 7}, {0xC740, 0x30A8, 63}, {0xC7A1, 0x30E7, 16}, {0xC7B1, 0x414, 2},
    {0xC7B3, 0x401},      {0xC7B4, 0x416, 7},  {0xC7BB, 0x423, 19},  {0xC7CE, 0x451},      {0xC7CF, 0x436, 26},
    {0xC7E9, 0x2460, 10}, {0xC7F3, 0x2474, 10}};

/// ICU has no table for ISO 8859-16.
constexpr CodeMapping latin10_changed[] = {
    {0xA1, 0x104, 2}, {0xA3, 0x141},    {0xA4, 0x20AC},   {0xA5, 0x201E}, {0xA6, 0x160}, {0xA8, 0x161},  {0xAA, 0x218},
    {0xAC, 0x179},    {0xAE, 0x17A, 2}, {0xB2, 0x10C},    {0xB3, 0x142},  {0xB4, 0x17D}, {0xB5, 0x201D}, {0xB8, 0x17E},
    {0xB9, 0x10D},    {0xBA, 0x219},    {0xBC, 0x152, 2}, {0xBE, 0x178},  {0xBF, 0x17C}, {0xC3, 0x102},  {0xC5, 0x106},
    {0xD0, 0x110},    {0xD1, 0x143},    {0xD5, 0x150},    {0xD7, 0x15A},  {0xD8, 0x170}, {0xDD, 0x118},  {0xDE, 0x21A},
    {0xE3, 0x103},    {0xE5, 0x107},    {0xF0, 0x111},    {0xF1, 0x144},  {0xF5, 0x151}, {0xF7, 0x15B},  {0xF8, 0x171},
    {0xFD, 0x119},    {0xFE, 0x21B}};

constexpr CodeRange win1253_dropped[] = {{0xAA}};

}  // namespace

constexpr CodeRecipe shift_jis{.form = Form::shift_jis,
                               .converter = "ibm-943_P15A-2003",
                               .decode_only = shift_jis_duplicates,
                               .encode_only = shift_jis_look_alikes};
constexpr CodeRecipe euc_jp{.form = Form::euc_jp,
                            .converter = "euc-jp-2007",
                            .dropped = euc_jp_dropped,
                            .changed = euc_jp_changed,
                            .encode_only = euc_jp_look_alikes};
constexpr CodeRecipe euc_kr{.form = Form::euc, .converter = "windows-949-2000", .changed = euc_kr_changed};
constexpr CodeRecipe uhc{.form = Form::double_byte, .converter = "windows-949-2000", .changed = uhc_changed};
constexpr CodeRecipe gbk{.form = Form::double_byte, .converter = "windows-936-2000", .encode_only = gbk_euro_sign};
constexpr CodeRecipe big5{
    .form = Form::double_byte, .converter = "windows-950-2000", .dropped = big5_dropped, .changed = big5_changed};

constexpr CodeRecipe latin1{.converter = "ISO-8859-1", .has_controls = true};
constexpr CodeRecipe latin2{.converter = "ISO-8859-2", .has_controls = true};
constexpr CodeRecipe latin3{.converter = "ISO-8859-3", .has_controls = true};
constexpr CodeRecipe latin4{.converter = "ISO-8859-4", .has_controls = true};
constexpr CodeRecipe latin5{.converter = "ISO-8859-9", .has_controls = true};
constexpr CodeRecipe latin6{.converter = "ISO-8859-10", .has_controls = true};
constexpr CodeRecipe latin7{.converter = "ISO-8859-13", .has_controls = true};
constexpr CodeRecipe latin8{.converter = "ISO-8859-14", .has_controls = true};
constexpr CodeRecipe latin9{.converter = "ISO-8859-15", .has_controls = true};
constexpr CodeRecipe latin10{.converter = "ISO-8859-1", .has_controls = true, .changed = latin10_changed};
constexpr CodeRecipe iso_8859_5{.converter = "ISO-8859-5", .has_controls = true};
constexpr CodeRecipe iso_8859_6{.converter = "ISO-8859-6", .has_controls = true};
constexpr CodeRecipe iso_8859_7{.converter = "ISO-8859-7", .has_controls = true};
constexpr CodeRecipe iso_8859_8{.converter = "ISO-8859-8", .has_controls = true};
constexpr CodeRecipe koi8r{.converter = "KOI8-R"};
constexpr CodeRecipe koi8u{.converter = "KOI8-U"};
constexpr CodeRecipe win866{.converter = "ibm-866"};
constexpr CodeRecipe win874{.converter = "windows-874"};
constexpr CodeRecipe win1250{.converter = "windows-1250"};
constexpr CodeRecipe win1251{.converter = "windows-1251"};
constexpr CodeRecipe win1252{.converter = "windows-1252"};
constexpr CodeRecipe win1253{.converter = "windows-1253", .dropped = win1253_dropped};
constexpr CodeRecipe win1254{.converter = "windows-1254"};
constexpr CodeRecipe win1255{.converter = "windows-1255"};
constexpr CodeRecipe win1256{.converter = "windows-1256"};
constexpr CodeRecipe win1257{.converter = "windows-1257"};
constexpr CodeRecipe win1258{.converter = "windows-1258"};

}  // namespace pgwisp::code_recipes
