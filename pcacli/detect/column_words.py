"""The words by which a column's name shows what it is."""

import re
import unicodedata
from typing import NamedTuple

_MOST_WORDS, _MOST_CHINESE = 4, 12  # a longer name is a question, and may end in any word
_SIMPLIFIED = str.maketrans("編號碼學類別組區時間級種業證總", "编号码学类别组区时间级种业证总")


class Vocabulary(NamedTuple):
    """Latin words, and Chinese ones."""

    words: frozenset[str]
    chinese: tuple[str, ...]

    def has(self, word: str) -> bool:
        return word in self.words or word in self.chinese


def _vocabulary(words: str, chinese: str = "") -> Vocabulary:
    return Vocabulary(frozenset(words.split()), tuple(chinese.split()))


class Name:
    """A column's name as words: `PatientNo` is patient, no, and `3、您的性别（1=男）` is 性别."""

    def __init__(self, text: str) -> None:
        self.text = unicodedata.normalize("NFKC", text).strip()
        bare = self.text.split("(")[0] or self.text
        if not bare.isascii():
            bare = bare.translate(_SIMPLIFIED)
            bare = re.sub(r"^q?\d+[、.:_ ]*|(?:请问|请选择)?[您你]的|是?[?:]? *$", "", bare, flags=re.IGNORECASE)
        self.words = re.findall(r"[a-zà-ÿ]+|[^\W\d_a-z]+|\d+", re.sub("(?<=[a-z])(?=[A-Z])", " ", bare).casefold())
        self.joined = "".join(self.words)
        self._is_short = len(self.words) <= _MOST_WORDS and (self.joined.isascii() or len(self.joined) <= _MOST_CHINESE)
        self._is_a_rate = not _OF_A_RATE.isdisjoint(self.words)

    def is_one_of(self, vocabulary: Vocabulary) -> bool:
        return vocabulary.has(self.joined)

    def ends_in(self, vocabulary: Vocabulary) -> bool:
        """`Blood type` or `产品类别`, but not `Rain per year` or `Number of species`."""
        if not self.words or not self._is_short or self._is_a_rate:
            return False
        return (
            self.is_one_of(vocabulary) or self.words[-1] in vocabulary.words or self.joined.endswith(vocabulary.chinese)
        )

    def names_a_kind_of(self, vocabulary: Vocabulary) -> bool:
        """`Blood type` or `Type of glass`."""
        return self.ends_in(vocabulary) or (self.words[1:2] == ["of"] and self.starts_with(vocabulary))

    def starts_with(self, vocabulary: Vocabulary) -> bool:
        return len(self.words) > 1 and self._is_short and vocabulary.has(self.words[0])

    @property
    def numbers_something(self) -> bool:
        """`Patient No.` or `USERID`."""
        stems = [self.joined.removesuffix(each) for each in NUMBERS.words if self.joined.endswith(each)]
        return any(things.has(stem) for stem in stems for things in (SUBJECTS, UNITS, NUMBERED))


_OF_A_RATE = {"per", "of", "n", "total", "mean"}

CODES = _vocabulary(
    "id code cód código codigo zip zipcode postcode fips stkcd pid uid uuid ssn isbn gvkey permno cusip barcode "
    "geoid nr identifier identifiant ident seqn mrn accession ticker",
    "编号 代码 编码 号码 代号 学号 工号 考号 证号 邮编 区号 卡号 账号 单号 本号 品号 批号 病案号 住院号 身份证",
)
REFERENCES = _vocabulary(
    "key ref reference symbol tag ticket lot badge sku nummer numéro qq", "序列 点位 行政区划 区划 股票 证券"
)
CODES_FIRST = _vocabulary("id code cód cod codigo código")
PHONES = _vocabulary("phone telephone tel mobile cell cellphone phonenumber phoneno", "手机 手机号 电话 联系方式")
SERIALS = _vocabulary("serial sn sno slno srno serialno serialnumber rownames rowname rowid seq", "序号 序列号")
NUMBERS = _vocabulary("no nr num number id idx index key")
COUNTERS = _vocabulary("no nr num number index idx row obs")
ENDINGS_OF_COUNTERS = _vocabulary("no num number")
SUBJECTS = _vocabulary(
    "subject subj sub participant respondent patient specimen panelist panellist assessor volunteer", "被试 受试者"
)
# Before a word for a number, these make a code.
NUMBERED = _vocabulary("id cust resp fam emp object roll reg registration invoice lot batch tag ticket well borehole")
# One of these may be counted or measured, too.
UNITS = _vocabulary(
    "sample case student pupil person individual animal mouse rat plot station firm company bank store shop school "
    "hospital household hh family customer client user employee member account order record item test run trial "
    "experiment exp unit entity judge country state province city county district town village site team lab farm tree",
    "样品 样本 企业 公司 省份 城市 国家 个体 站点 学生 患者 试验 实验",
)
CLASSES = _vocabulary(
    "group grp gruppe groupe grupo type typ class classe klasse cluster region category cat species sex gender label "
    "target treatment trt treat condition variety cultivar batch block site zone origin status diagnosis outcome arm "
    "cohort kind season race ethnicity sector industry district province state country city breed strain genotype rep "
    "replicate location channel department dept occupation religion marital segment continent genus classification "
    "prov",
    "类别 组别 性别 类型 分类 分组 种类 品种 聚类 类群 地区 区域 行业 批次 处理 区组 班级 年级 民族 标签 产地 "
    "职业 专业 婚姻状况 季节 省份 岩性 户籍 城乡 门类 分类结果 聚类结果",
)
BARE_CLASSES = _vocabulary("", "类 组 省 组号 类别号")
BACKGROUND = _vocabulary(
    "age education edu degree grade income tenure",
    "年龄 年龄段 学历 教育程度 文化程度 收入 收入水平 生活费 工龄 工作年限",
)
# What a survey tool records of each response, and what it adds up.
PARADATA = _vocabulary(
    "status progress duration finished locationlatitude locationlongitude timetaken timespent lastpage seed",
    "所用时间 答题时长 用时",
)
TIMINGS = ("First Click", "Last Click", "Page Submit", "Click Count")
EXPORTED = frozenset(("提交答卷时间", "来自IP", "答题时长", "ResponseId", "RecordedDate", "submitdate"))
RANKS = _vocabulary("rank ranking rk", "排名 名次 位次 排序")
TOTALS = _vocabulary(
    "total totalscore sum mean average avg overall composite compositescore moyenne mittelwert summe",
    "总分 合计 总计 总和 平均 平均分 平均值 均值 综合得分 综合评分 总得分",
)

YEARS = _vocabulary("year yr fyear année annee jahr año ano anno", "年 年份 年度")
MONTHS = _vocabulary("month monat mois mes", "月 月份")
QUARTERS = _vocabulary("quarter qtr", "季度")
DAYS = _vocabulary("day week doy weekday", "日 周")
WAVES = _vocabulary("period wave visit timepoint", "时期 期数")
DATES = _vocabulary("date datum yearmonth yyyymm", "日期 年份 年月")
TIMES = _vocabulary("t time period timestamp", "时间 时期 期间 时刻")
ENDINGS_OF_YEARS = _vocabulary("year yr period", "年度 期间")

# Of a table whose rows are its indicators.
INDICATORS = _vocabulary("indicator indicators variable variables parameter seriesname", "指标 指标名称 变量")

# Of a long table.
VARIABLES = _vocabulary(
    "variable var measure metric indicator parameter analyte item series trait element compound attribute "
    "variablename indicatorname parametername itemname seriesname pollutant characteristicname",
    "指标 指标名称 变量 项目 参数 污染物 元素 化合物",
)
VALUES = _vocabulary(
    "value val values result obsvalue concentration resultmeasurevalue",
    "值 数值 指标值 数据 结果 检测值 监测值 浓度 含量",
)
