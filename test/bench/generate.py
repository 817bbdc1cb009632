"""generate.py FORM ROWS PATH: writes made-up orders in one of the FORMS, and prints their count and sum of cents."""

import csv
import json
import random
import sys
import zipfile
from datetime import date, datetime, timedelta
from functools import partial

HEADER = "订单号 下单日期 发货时间 地区 客户 产品 数量 单价 金额 折扣 已付款 备注".split()
REGIONS = "华东 华南 华北 华中 西南 西北 东北".split()
PLACES = "青川 白石 云岭 南湖 东桥 北原 金沙 长林".split()
SYLLABLES = "安 博 昌 达 丰 光 海 佳 康 联 明 宁 平 瑞 盛 泰 伟 新 远 正".split()
TRADES = "商贸 科技 实业 物流".split()
GOODS = "打印纸 显示器 办公椅 键盘 台灯 文件柜 路由器 白板 墨盒 投影仪".split()
REMARKS = ["加急", "客户自提", "月底统一开票", "分两批发货, 先发一半", "Gift wrap", "需电话确认收货时间"]


def remark(pick):
    if pick.random() < 0.5:
        return pick.choice(REMARKS)
    return f"{pick.choice(REMARKS)}，运单 YD{pick.randrange(10**12):012}"


def orders(count):
    pick = random.Random(1)
    customers = [
        pick.choice(PLACES) + "".join(pick.sample(SYLLABLES, 2)) + pick.choice(TRADES) + "有限公司"
        for _ in range(5000)
    ]
    products = [f"{good} {series}{size}00" for good in GOODS for series in "ABCDE" for size in range(1, 7)]
    for index in range(count):
        ordered = datetime(2023, 1, 1) + timedelta(days=pick.randrange(1096))
        quantity, cents = pick.randint(1, 200), pick.randint(100, 500_000)
        yield [
            f"SO{10_000_000 + index}",
            ordered.date(),
            ordered + timedelta(seconds=pick.randrange(86_400, 864_000)),
            pick.choice(REGIONS),
            pick.choice(customers),
            pick.choice(products),
            quantity,
            cents / 100,
            quantity * cents / 100,
            pick.randint(1, 30) / 100 if pick.random() < 0.7 else None,
            pick.random() < 0.8,
            remark(pick) if pick.random() < 0.3 else None,
        ]


def csv_field(value):
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.2f}" if isinstance(value, float) else value


def formatted_field(value):
    if isinstance(value, datetime):
        return f"{value.year}/{value.month}/{value.day} {value.hour}:{value:%M:%S}"
    if isinstance(value, date):
        return f"{value:%d/%m/%Y}"
    return f"{value:,.2f}" if isinstance(value, float) else csv_field(value)


def write_csv(path, rows, _count, field=csv_field, encoding="utf-8", quoting=csv.QUOTE_MINIMAL):
    with open(path, "w", encoding=encoding, newline="") as file:
        csv.writer(file, quoting=quoting).writerows(map(field, row) for row in rows)


XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main"'
EXTENSIONS = (
    f'xmlns:mc="{SCHEMAS}/markup-compatibility/2006" mc:Ignorable="x14ac" '
    'xmlns:x14ac="http://schemas.microsoft.com/office/spreadsheetml/2009/9/ac"'
)
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
BOOK_PARTS = {"worksheet": "worksheets/sheet1.xml", "styles": "styles.xml", "sharedStrings": "sharedStrings.xml"}
# General, a date, a date with its time, and #,##0.00.
NUMBER_FORMATS = [0, 14, 22, 4]
EXCEL_EPOCH = datetime(1899, 12, 30)


def relationships(targets):
    items = "".join(
        f'<Relationship Id="rId{number}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{items}</Relationships>'


def small_parts():
    overrides = "".join(
        f'<Override PartName="/xl/{part}" '
        f'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
        for kind, part in {"sheet.main": "workbook.xml", **BOOK_PARTS}.items()
    )
    styles = "".join(f'<xf numFmtId="{id}" fontId="0" fillId="0" borderId="0" xfId="0"/>' for id in NUMBER_FORMATS)
    return {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>',
        "_rels/.rels": relationships({"officeDocument": "xl/workbook.xml"}),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{RELATIONS}">'
        '<sheets><sheet name="订单" sheetId="1" r:id="rId1"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relationships(BOOK_PARTS),
        "xl/styles.xml": f'<styleSheet {MAIN}><fonts count="1"><font><sz val="11"/></font></fonts>'
        '<fills count="1"><fill><patternFill patternType="none"/></fill></fills>'
        '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf numFmtId="0"/></cellStyleXfs>'
        f'<cellXfs count="{len(NUMBER_FORMATS)}">{styles}</cellXfs>'
        '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
    }


def xlsx_cell(address, value, strings):
    if value is None:
        return ""
    if isinstance(value, str) and strings is None:
        return f'<c r="{address}" t="inlineStr"><is><t>{value}</t></is></c>'
    if isinstance(value, str):
        attributes, value = ' t="s"', strings.setdefault(value, len(strings))
    elif isinstance(value, bool):
        attributes, value = ' t="b"', int(value)
    elif isinstance(value, datetime):
        attributes, value = ' s="2"', (value - EXCEL_EPOCH) / timedelta(days=1)
    elif isinstance(value, date):
        attributes, value = ' s="1"', (value - EXCEL_EPOCH.date()).days
    else:
        attributes = ' s="3"' if isinstance(value, float) else ""
    return f'<c r="{address}"{attributes}><v>{excel_number(value)}</v></c>'


def excel_number(value):
    """Excel writes 17 digits, as in 0.28999999999999998, unless the first 15 are followed by almost nothing."""
    long, short = f"{value:.17g}", f"{value:.15g}"
    return short if f"{value:.16g}" == short and long.startswith(short) else long


def write_xlsx(path, rows, count, inline=False):
    strings = None if inline else {}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in small_parts().items():
            archive.writestr(name, XML + xml)
        with archive.open("xl/worksheets/sheet1.xml", "w") as sheet:
            sheet.write(f'{XML}<worksheet {MAIN} {EXTENSIONS}><dimension ref="A1:L{count + 1}"/><sheetData>'.encode())
            for number, row in enumerate(rows, 1):
                cells = (xlsx_cell(f"{letter}{number}", value, strings) for letter, value in zip("ABCDEFGHIJKL", row))
                sheet.write(f'<row r="{number}" spans="1:12" x14ac:dyDescent="0.25">{"".join(cells)}</row>'.encode())
            sheet.write(b"</sheetData></worksheet>")
        items = "".join(f"<si><t>{text}</t></si>" for text in strings or ())
        archive.writestr("xl/sharedStrings.xml", f'{XML}<sst {MAIN} uniqueCount="{len(strings or ())}">{items}</sst>')


FORMS = {
    "excel.xlsx": write_xlsx,
    "inline.xlsx": partial(write_xlsx, inline=True),
    "plain.csv": write_csv,
    "formatted.csv": partial(write_csv, field=formatted_field, encoding="gb18030", quoting=csv.QUOTE_ALL),
}


def main(form, count, path):
    facts = {"rows": count, "cents": 0}

    def rows():
        yield HEADER
        for order in orders(count):
            facts["cents"] += round(order[HEADER.index("金额")] * 100)
            yield order

    FORMS[form](path, rows(), count)
    print(json.dumps(facts))


main(sys.argv[1], int(sys.argv[2]), sys.argv[3])
