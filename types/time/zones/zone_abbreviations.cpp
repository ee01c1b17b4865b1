#include "types/time/zones/zone_abbreviations.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "types/time/changes.h"

namespace pgwisp {
namespace {

constexpr ZoneAbbreviation varying(std::string_view name, std::string_view zone) {
  return {.name = name, .zone = zone};
}

// clang-format off
constexpr ZoneAbbreviation abbreviations[] = {
    {"ACDT", 630, true}, {"ACSST", 630, true}, {"ACST", 570}, {"ACT", -300}, {"ACWST", 525}, {"ADT", -180, true},
    {"AEDT", 660, true}, {"AESST", 660, true}, {"AEST", 600}, {"AFT", 270}, {"AKDT", -480, true}, {"AKST", -540},
    {"ALMST", 420, true}, {"ALMT", 360}, varying("AMST", "Asia/Yerevan"), {"AMT", -240},
    varying("ANAST", "Asia/Anadyr"), varying("ANAT", "Asia/Anadyr"),
    varying("ARST", "America/Argentina/Buenos_Aires"), varying("ART", "America/Argentina/Buenos_Aires"),
    {"AST", -240}, {"AWSST", 540, true}, {"AWST", 480}, {"AZOST", 0, true}, {"AZOT", -60},
    varying("AZST", "Asia/Baku"), varying("AZT", "Asia/Baku"), {"BDST", 120, true}, {"BDT", 360}, {"BNT", 480},
    {"BORT", 480}, {"BOT", -240}, {"BRA", -180}, {"BRST", -120, true}, {"BRT", -180}, {"BST", 60, true}, {"BTT", 360},
    {"CADT", 630, true}, {"CAST", 570}, {"CCT", 480}, {"CDT", -300, true}, {"CEST", 120, true}, {"CET", 60},
    {"CETDST", 120, true}, {"CHADT", 825, true}, {"CHAST", 765}, {"CHUT", 600}, varying("CKT", "Pacific/Rarotonga"),
    {"CLST", -180, true}, varying("CLT", "America/Santiago"), {"COT", -300}, {"CST", -360}, {"CXT", 420},
    varying("DAVT", "Antarctica/Davis"), {"DDUT", 600}, varying("EASST", "Pacific/Easter"),
    varying("EAST", "Pacific/Easter"), {"EAT", 180}, {"EDT", -240, true}, {"EEST", 180, true}, {"EET", 120},
    {"EETDST", 180, true}, {"EGST", 0, true}, {"EGT", -60}, {"EST", -300}, {"FET", 180}, {"FJST", 780, true},
    {"FJT", 720}, varying("FKST", "Atlantic/Stanley"), varying("FKT", "Atlantic/Stanley"), {"FNST", -60, true},
    {"FNT", -120}, {"GALT", -360}, {"GAMT", -540}, varying("GEST", "Asia/Tbilisi"), varying("GET", "Asia/Tbilisi"),
    {"GFT", -180}, {"GILT", 720}, {"GMT", 0}, varying("GYT", "America/Guyana"), {"HKT", 480}, {"HST", -600},
    {"ICT", 420}, {"IDT", 180, true}, varying("IOT", "Indian/Chagos"), varying("IRKST", "Asia/Irkutsk"),
    varying("IRKT", "Asia/Irkutsk"), {"IRT", 210}, {"IST", 120}, {"JAYT", 540}, {"JST", 540}, {"KDT", 600, true},
    {"KGST", 360, true}, varying("KGT", "Asia/Bishkek"), varying("KOST", "Pacific/Kosrae"),
    varying("KRAST", "Asia/Krasnoyarsk"), varying("KRAT", "Asia/Krasnoyarsk"), {"KST", 540},
    varying("LHDT", "Australia/Lord_Howe"), {"LHST", 630}, {"LIGT", 600}, varying("LINT", "Pacific/Kiritimati"),
    varying("LKT", "Asia/Colombo"), varying("MAGST", "Asia/Magadan"), varying("MAGT", "Asia/Magadan"), {"MART", -570},
    varying("MAWT", "Antarctica/Mawson"), {"MDT", -360, true}, {"MEST", 120, true}, {"MESZ", 120, true}, {"MET", 60},
    {"METDST", 120, true}, {"MEZ", 60}, {"MHT", 720}, {"MMT", 390}, {"MPT", 600}, {"MSD", 240, true},
    varying("MSK", "Europe/Moscow"), {"MST", -420}, {"MUST", 300, true}, {"MUT", 240}, {"MVT", 300}, {"MYT", 480},
    {"NDT", -150, true}, {"NFT", -210}, varying("NOVST", "Asia/Novosibirsk"), varying("NOVT", "Asia/Novosibirsk"),
    {"NPT", 345}, {"NST", -210}, varying("NUT", "Pacific/Niue"), {"NZDT", 780, true}, {"NZST", 720}, {"NZT", 720},
    varying("OMSST", "Asia/Omsk"), varying("OMST", "Asia/Omsk"), {"PDT", -420, true}, {"PET", -300},
    varying("PETST", "Asia/Kamchatka"), varying("PETT", "Asia/Kamchatka"), {"PGT", 600}, {"PHT", 480},
    {"PKST", 360, true}, {"PKT", 300}, {"PMDT", -120, true}, {"PMST", -180}, {"PONT", 660}, {"PST", -480},
    {"PWT", 540}, {"PYST", -180, true}, varying("PYT", "America/Asuncion"), {"RET", 240}, {"SADT", 630, true},
    {"SAST", 120}, {"SCT", 240}, varying("SGT", "Asia/Singapore"), {"TAHT", -600}, {"TFT", 300}, {"TJT", 300},
    varying("TKT", "Pacific/Fakaofo"), varying("TMT", "Asia/Ashgabat"), {"TOT", 780}, {"TRUT", 600}, {"TVT", 720},
    {"UCT", 0}, {"ULAST", 540, true}, varying("ULAT", "Asia/Ulaanbaatar"), {"UT", 0}, {"UTC", 0},
    {"UYST", -120, true}, {"UYT", -180}, {"UZST", 360, true}, {"UZT", 300}, varying("VET", "America/Caracas"),
    varying("VLAST", "Asia/Vladivostok"), varying("VLAT", "Asia/Vladivostok"), varying("VOLT", "Europe/Volgograd"),
    {"VUT", 660}, {"WADT", 480, true}, {"WAKT", 720}, {"WAST", 420}, {"WAT", 60}, {"WDT", 540, true}, {"WET", 0},
    {"WETDST", 60, true}, {"WFT", 720}, {"WGST", -120, true}, {"WGT", -180}, {"XJT", 360},
    varying("YAKST", "Asia/Yakutsk"), varying("YAKT", "Asia/Yakutsk"), {"YAPT", 600}, {"YEKST", 360, true},
    varying("YEKT", "Asia/Yekaterinburg"), {"Z", 0}, {"ZULU", 0},
};
// clang-format on
static_assert(std::ranges::is_sorted(abbreviations, {}, &ZoneAbbreviation::name));

}  // namespace

std::set<std::string_view> abbreviation_names(const TimeZone* session_zone) {
  std::set<std::string_view> names;
  if (session_zone != nullptr && changes::session_zone_abbreviations.apply()) names = session_zone->abbreviations();
  std::erase_if(names,
                [](std::string_view name) { return name.empty() || !std::ranges::all_of(name, ascii::is_upper); });
  for (const ZoneAbbreviation& abbreviation : abbreviations) names.insert(abbreviation.name);
  return names;
}

std::optional<NamedZone> NamedZone::of_abbreviation(std::string_view name, const TimeZone* session_zone) {
  const std::string key = ascii::to_upper(name);
  std::optional<NamedZone> usual = of_default_abbreviation(key);
  if (session_zone == nullptr || key.empty() || !changes::session_zone_abbreviations.apply()) return usual;
  constexpr std::int64_t far_off = std::int64_t{1} << 40;
  const std::optional<ZoneState> first = session_zone->meaning_of(key, -far_off);
  if (!first) return usual;
  if (usual && usual->is_plain_offset() && usual->fixed_.offset == first->offset &&
      session_zone->meaning_of(key, far_off).value_or(*first).offset == first->offset)
    return usual;
  NamedZone own(*session_zone);
  own.abbreviation_ = first->abbreviation;
  return own;
}

std::optional<NamedZone> NamedZone::of_default_abbreviation(std::string_view key) {
  const auto* found = std::ranges::lower_bound(abbreviations, key, {}, &ZoneAbbreviation::name);
  if (found == std::end(abbreviations) || found->name != key) return std::nullopt;
  NamedZone named(found->minutes * 60, found->is_daylight);
  if (found->zone.empty()) return named;
  named.zone_ = TimeZone::find(found->zone);
  if (!named.zone_) raise_unknown_zone(found->zone);
  named.abbreviation_ = found->name;
  return named;
}

NamedZone NamedZone::of(std::string_view name, const TimeZone* session_zone) {
  if (std::optional<NamedZone> named = of_abbreviation(name, session_zone)) return *std::move(named);
  if (const std::optional<TimeZone> zone = TimeZone::find(name)) return NamedZone(*zone);
  raise_unknown_zone(name);
}

ZoneState NamedZone::at_utc(std::int64_t seconds) const {
  if (!zone_) return fixed_;
  const ZoneState actual = zone_->at_utc(seconds);
  return abbreviation_.empty() ? actual : zone_->meaning_of(abbreviation_, seconds).value_or(actual);
}

std::int32_t NamedZone::offset_of_local(std::int64_t seconds) const {
  if (!zone_) return fixed_.offset;
  const ZoneState actual{zone_->offset_of_local(seconds)};
  if (abbreviation_.empty()) return actual.offset;
  return zone_->meaning_of(abbreviation_, seconds - actual.offset).value_or(actual).offset;
}

TimeZone NamedZone::calendar() const {
  if (zone_) return *zone_;
  const int minutes = std::abs(fixed_.offset) / 60;
  // POSIX counts westwards.
  return TimeZone::find(fmt::format("UTC{}{}:{:02}", fixed_.offset > 0 ? '-' : '+', minutes / 60, minutes % 60))
      .value();
}

void raise_unknown_zone(std::string_view name) {
  throw SqlError(SqlState::invalid_parameter_value, "time zone \"{}\" not recognized", name);
}

}  // namespace pgwisp
