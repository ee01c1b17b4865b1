"""Seeded random expressions over numbers, dates and intervals, valid or not."""

import random
import re

ZONES = [
    "UTC", "America/New_York", "Europe/London", "Europe/Moscow", "Asia/Kolkata", "Australia/Lord_Howe",
    "America/Sao_Paulo", "Pacific/Apia", "CET-1CEST,M3.5.0,M10.5.0/3", "UTC+3:30",
]  # fmt: skip
ZONE_WORDS = "z utc pst edt msk cest jst +02 -0330 +05:45 -8 America/Chicago Japan dst gmt+8 +16".split()
UNITS = (
    "microseconds ms second minute hour day week month quarter year decade century millennium "
    "timezone timezone_hour timezone_minute dow isodow doy isoyear julian epoch"
).split()
LENGTHS = "us milliseconds s sec minutes m h hours d day weeks mon months y years decades century".split()
INTERVAL_FIELDS = "year,month,day,hour,minute,second(2),year to month,day to hour,day to second,minute to second"
TIME_PATTERNS = (
    "HH HH12 HH24 MI SS MS US FF2 FF5 SSSS AM p.m. Y,YYY YYYY YYY YY Y IYYY IY BC a.d. MONTH Month mon MM DAY Dy "
    "DDD IDDD DD D ID W WW IW CC J Q RM rm TZ TZH TZM OF"
).split()
DATE_WORDS = "jan February sept dec mon thurs bc ad am pm t at today allballs epoch j y m d".split()

# Each {name} stands for another expression or piece of that kind. The first form of a kind is its leaf.
FORMS = {
    "numeric": [
        "'{decimal}'::numeric", "({numeric} + {numeric})", "({numeric} - {numeric})", "({numeric} * {numeric})",
        "({numeric} / {numeric})", "({numeric} % {numeric})", "div({numeric}, {numeric})", "(- {numeric})",
        "round({numeric}, {small})", "trunc({numeric}, {small})", "ceil({numeric})", "floor({numeric})",
        "sqrt(abs({numeric}))", "ln(abs({numeric}))", "log(abs({numeric}), abs({numeric}))", "exp({numeric} % 200)",
        "power({numeric}, ({small})::numeric)", "power(abs({numeric}), {numeric} % 9)", "gcd({numeric}, {numeric})",
        "trim_scale({numeric})", "{numeric}::numeric(20, {small})", "{float}::numeric", "{integer}::numeric",
        "extract({unit} from {timestamptz})", "extract({unit} from {interval})", "extract({unit} from {date})",
        "extract({unit} from {timetz})", "greatest({numeric}, {numeric})",
    ],
    "float": [
        "'{decimal}'::float8", "'{decimal}'::float4", "({float} + {float})", "({float} * {float})",
        "({float} / {float})", "{numeric}::float8", "{numeric}::float4", "round({float})", "sqrt({float})",
        "power({float}, {float})", "exp({float})", "sind({float})", "tand({float})", "acosd({float})",
        "date_part('{unit}', {timestamp})", "date_part('{unit}', {interval})",
    ],
    "integer": [
        "({whole})::int8", "({whole})::int4", "({small})::int2", "({integer} + {integer})", "({integer} * {integer})",
        "({integer} / {integer})", "({integer} % {integer})", "({integer} # {integer})", "({integer} << {small})",
        "lcm({integer}::int8, {integer})", "{numeric}::int8", "{float}::int4", "({date} - {date})",
        "width_bucket({numeric}, {numeric}, {numeric}, 17)", "min_scale({numeric})",
    ],
    "interval": [
        "'{duration}'::interval", "(interval '{duration}' {fields})", "({interval} + {interval})", "(- {interval})",
        "({interval} * {factor})", "({interval} / {factor})", "justify_days({interval})", "justify_hours({interval})",
        "justify_interval({interval})", "({timestamp} - {timestamp})", "age({timestamp}, {timestamp})",
        "age({timestamptz}, {timestamptz})", "date_trunc('{unit}', {interval})", "least({interval}, {interval})",
    ],
    "date": ["'{moment}'::date", "({date} + {small})", "{timestamptz}::date", "make_date({small}, {small}, {small})"],
    "timestamp": [
        "'{moment}'::timestamp", "({timestamp} + {interval})", "({date} - {interval})", "{timestamp}::timestamp(2)",
        "date_trunc('{unit}', {timestamp})", "({timestamptz} at time zone '{zone}')", "{timestamptz}::timestamp",
        "date_bin('{small} hours 7 min', {timestamp}, {timestamp})",
    ],
    "timestamptz": [
        "'{moment}'::timestamptz", "({timestamptz} + {interval})", "({timestamptz} - {interval})",
        "date_trunc('{unit}', {timestamptz})", "({timestamp} at time zone '{zone}')", "({date} + {timetz})",
        "({timestamp} at time zone '{zone_word}')", "{timestamp}::timestamptz",
    ],
    "timetz": ["'{clock} {zone_word}'::timetz", "({timetz} + {interval})", "{timestamptz}::timetz"],
    "other": [
        "'{jumble}'::timestamptz", "'{jumble}'::time", "'{jumble}'::interval", "{numeric} <= {numeric}",
        "{date} < {timestamptz}", "{timetz} < {timetz}", "({date}, {interval}) overlaps ({date}, {date})",
        "to_char({timestamptz}, '{time_format}')", "to_char({interval}, '{interval_format}')",
        "to_timestamp(to_char({timestamp}, '{time_format}'), '{last_format}')",
        "to_char({numeric}, '{number_format}')", "to_char({float}, '{number_format}')",
        "to_number(to_char({numeric} % 1000, '{number_format}'), '{last_format}')", "pg_size_pretty({numeric})",
    ],
}  # fmt: skip


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.between = self.random.randint
        self.format = ""

    def settings(self):
        return (
            f"set timezone = '{self.zone()}';"
            f"set datestyle = {self.pick(['iso', 'sql', 'postgres', 'german'])}, {self.pick(['mdy', 'dmy', 'ymd'])};"
            f"set intervalstyle = {self.pick(['postgres', 'postgres_verbose', 'sql_standard', 'iso_8601'])}"
        )

    def expression(self, kind=None, depth=2):
        kind = kind or self.pick([*FORMS, "numeric", "other", "other"])
        if kind not in FORMS:
            return str(getattr(self, kind)())
        form = self.pick(FORMS[kind]) if depth > 0 else FORMS[kind][0]
        return re.sub(r"{(\w+)}", lambda hole: self.expression(hole[1], depth - self.between(1, 2)), form)

    def several(self, piece, most, separators=(" ",)):
        return "".join(piece() + self.pick(separators) for _ in range(self.between(1, most))).rstrip()

    def digits(self, *lengths):
        return "".join(self.pick("01234567890599") for _ in range(self.pick(lengths)))

    def small(self):
        return self.between(-6, 14)

    def whole(self):
        return self.pick([-1, 1]) * (2 ** self.pick([0, 3, 7, 15, 31, 40, 63]) - self.between(0, 3))

    def factor(self):
        return round(self.random.uniform(-9, 9), self.between(0, 4))

    def decimal(self):
        if self.random.random() < 0.04:
            return self.pick(["NaN", "Infinity", "-inf", "0", "0.000", "1", "9223372036854775808"])
        exponent = self.pick(["", "", "", f"e{self.between(-25, 25)}"])
        return f"{self.pick(['', '', '-'])}{self.digits(1, 1, 2, 5, 18, 24)}.{self.digits(0, 1, 2, 6, 20)}{exponent}"

    def unit(self):
        return self.pick(UNITS)

    def zone(self):
        return self.pick(ZONES)

    def zone_word(self):
        return self.pick(ZONE_WORDS)

    def fields(self):
        return self.pick(INTERVAL_FIELDS.split(","))

    def clock(self):
        seconds = self.pick(["", f":{self.between(0, 59):02}", f":{self.between(0, 59):02}.{self.digits(1, 3, 6, 8)}"])
        return f"{self.pick([0, 1, 2, 2, 3, 12, 23]):02}:{self.between(0, 59):02}{seconds}"

    def day(self):
        year = self.pick([self.between(1, 3000), self.between(1900, 2050), self.between(2005, 2030)])
        month, day = self.pick([3, 10, 11, self.between(1, 12)]), self.between(1, 30)
        name = "jan feb mar apr may jun jul aug sep oct nov dec".split()[month - 1]
        other = [
            f"{month}/{day}/{year}", f"{day}.{month}.{year % 100:02}", f"{name} {day}, {year}", f"{day}-{name}-{year}",
            f"{year:04}{month:02}{day:02}", f"{year:04}.{day * month:03}", f"J{year * 1000}", f"{day} {name} {year} BC",
        ]  # fmt: skip
        return self.pick([f"{year:04}-{month:02}-{day:02}", self.pick(other)])

    def moment(self):
        day, clock = self.day(), self.clock()
        return self.pick([day, f"{day} {clock}", f"{day}T{clock}", f"{day} {clock} {self.zone_word()}"])

    def duration(self):
        number = self.pick([self.small, self.factor])
        sign = self.pick(["", "-", "+"])
        return self.pick([
            self.several(lambda: f"{number()} {self.pick(LENGTHS)}", 3) + self.pick(["", "", " ago"]),
            f"{number()} days {sign}{self.clock()}",
            f"{sign}{self.between(0, 40)}-{self.between(0, 11)} {self.small()} {self.clock()}",
            f"P{number()}Y{number()}M{number()}DT{number()}H{number()}S",
            f"P{self.digits(4)}-{self.digits(2)}-{self.digits(2)}T{self.clock()}",
            self.pick([str(number()), sign + self.clock()]),
        ])  # fmt: skip

    def jumble(self):
        pieces = [
            self.day, self.clock, self.zone_word, lambda: self.digits(1, 2, 2, 3, 4, 6, 8),
            lambda: self.pick(DATE_WORDS), lambda: self.pick(LENGTHS),
        ]  # fmt: skip
        return self.several(lambda: self.pick(pieces)(), 4, (" ", " ", " ", " ", "", "-", ", "))

    def last_format(self):
        return self.format

    def time_format(self, patterns=TIME_PATTERNS):
        def pattern():
            return self.pick(["", "", "", "FM"]) + self.pick(patterns) + self.pick(["", "", "", "", "th"])

        self.format = self.several(pattern, 5, (" ", "-", "", ":", ' "of" '))
        return self.format

    def interval_format(self):
        return self.time_format("HH HH24 MI SS MS US SSSS AM YYYY YY MM DDD DD W WW CC Q RM Day".split())

    def number_format(self):
        whole = self.several(lambda: self.pick(["9", "99", "999", "0", "9,9", "G9"]), 4, ("",))
        fraction = self.pick(["", ".", ".9", "D99", ".009", ".9990", "V99"])
        before = self.pick(["", "", "FM", "S", "FMS", "MI", "SG", "PL", "L"])
        self.format = before + whole + fraction + self.pick(["", "", "", "S", "MI", "PR", "th", "EEEE", " x"])
        return self.format
