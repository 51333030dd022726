"""Has executors export a table, and fails unless PyArrow and Spark read the folders as they are. Give it a new folder."""

import sys
from datetime import date, datetime, timezone
from decimal import Decimal

import pyarrow.parquet
from pyspark.sql import SparkSession

SCHEMA = """id binary, flag boolean, tiny tinyint, n bigint, ratio float, charge decimal(9,2), total decimal(38,10),
    note string, day date, at timestamp, route array<struct<cell:int,secs:int>>, tags map<string,string>"""


def row(i):
    if i % 7 == 0:
        return (i.to_bytes(2, "big"),) + (None,) * 11
    at = datetime(1969, 12, 31, 23, 59, 59, i, timezone.utc)
    route = [{"cell": i, "secs": None}] * (i % 3)
    return (i.to_bytes(2, "big"), i % 2 == 0, i % 256 - 128, -(i << 40), i / 4, Decimal(i) / 4, Decimal(-i * 10**20),
            f"é{i}", date(2024, 2, 1 + i % 28), at, route, {"n": str(i)})


def export(source, name, **options):
    pairs = ", ".join(f"'{key}', '{value}'" for key, value in options.items())
    result = spark.sql(f"CALL lake.system.export('{source}', '{home}/{name}', options => map({pairs}))").first()
    return f"{home}/{name}", result


def arrow(folder, **options):
    table = pyarrow.parquet.read_table(folder, page_checksum_verification=True, **options)
    table.validate(full=True)
    return [tuple(record.values()) for record in table.to_pylist(maps_as_pydicts="strict")]


def expect(what, found, wanted):
    if found != wanted:
        sys.exit(f"{what}: expected {str(wanted)[:500]}, but found {str(found)[:500]}")


home = sys.argv[1]
spark = SparkSession.builder.getOrCreate()
spark.conf.set("spark.sql.catalog.lake", "io.cairn.spark.CairnCatalog")
spark.conf.set("spark.sql.catalog.lake.warehouse", home)
rows = [row(i) for i in range(9000)]
table = f"{home}/table"
spark.createDataFrame(rows, SCHEMA).write.format("cairn").option("key", "id").option("regions", 3).save(table)

for codec in ("snappy", "zstd", "lz4", "gz", "none"):
    typed, _ = export(table, codec, compression=codec, incremental="true")
    expect(codec, arrow(typed), rows)
expect("a key", arrow(typed, filters=[("id", "=", rows[255][0])]), [rows[255]])

spark.sql(f"DELETE FROM lake.`{table}` WHERE id = X'0001'")
_, result = export(table, "none", compression="none", incremental="true")
expect("kept files", result.kept_files, 2)
expect("an update", arrow(typed), rows[:1] + rows[2:])
stored = spark.read.format("cairn").load(table)
expect("Spark", spark.read.parquet(typed).orderBy("id").collect(), stored.orderBy("id").collect())
expect("a key in Spark", spark.read.parquet(typed).where("id = X'00FF'").count(), 1)

notes = [(each[0], each[7].encode()) for each in rows[2:] if each[7]]
cells, _ = export(table, "cells", layout="cells", columns="d:note")
expect("cells", [(key, value) for key, _, _, _, value in arrow(cells)], notes)

mapping = "id BINARY :key, note STRING f:note"
stored.where("note IS NOT NULL").select("id", "note").write.format("cairn").options(format="hfiles", mapping=mapping).save(f"{home}/hfiles")
maps, _ = export(f"{home}/hfiles", "maps", layout="rows")
expect("maps", arrow(maps, columns=["row", "f"]), [(key, {b"note": note}) for key, note in notes])
expect("maps in Spark", spark.read.parquet(maps).where("f[binary('note')] = binary('é2')").count(), 1)
spark.stop()
