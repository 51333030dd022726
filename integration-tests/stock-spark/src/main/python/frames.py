"""Writes and reads DataFrames by path, and fails on a wrong answer. Give it a new folder."""

import sys
from datetime import date
from decimal import Decimal

from pyspark.sql import SparkSession
from pyspark.sql.functions import col

SCHEMA = """caller string, day date, charge decimal(10,2), route array<struct<cell:int,secs:int>>,
    notes map<string,string>"""


def call(i, charge=None):
    route = None if i % 7 == 0 else [(i, None)] * (i % 3)
    return (f"é{i // 28:03}", date(2024, 2, 1 + i % 28), charge or Decimal(i) / 4, route, {"n": str(i)})


def expect(frame, rows):
    wanted = spark.createDataFrame(rows, SCHEMA).collect()
    found = frame.orderBy("caller", "day").collect()
    if found != wanted:
        sys.exit(f"expected {len(wanted)} rows from {wanted[:3]}, but found {len(found)} from {found[:3]}")


table = sys.argv[1]
spark = SparkSession.builder.getOrCreate()
calls = [call(i) for i in range(2800)]
refund = call(30, Decimal("-1.50"))

first = spark.createDataFrame(calls, SCHEMA).write.format("cairn")
first.option("key", "caller, day desc").option("regions", 4).option("index", "charge").save(table)
spark._jvm.io.cairn.spark.CairnProcedures.call("mirror", table, {})
spark.createDataFrame([refund], SCHEMA).write.format("cairn").mode("append").save(table)

stored = spark.read.format("cairn").load(table)
expect(stored, calls[:30] + [refund] + calls[31:])
expect(stored.where(col("charge") < 0), [refund])
expect(stored.where("caller = 'é050' AND day >= '2024-02-27'"), calls[1426:1428])
mirrored = spark.read.format("cairn").option("useMirror", "always").load(table)
if "Mirror: 4 of 4 parts (2800 rows), FilesOverMirror: 1" not in mirrored._jdf.queryExecution().executedPlan().toString():
    sys.exit("the mirror is not read")
expect(mirrored, calls[:30] + [refund] + calls[31:])
expect(mirrored.where("caller >= 'é099' AND charge > 699"), calls[2797:])
expect(spark.read.format("cairn").option("versionAsOf", 1).load(table), calls)

spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
lookups = spark.read.format("cairn").option("join", "lookup").load(table)
found = [calls[5], refund, refund, calls[2799]]
missing = [(None, date(2024, 2, 1), None, None, None), ("z", date(2024, 2, 1), None, None, None)]
keys = spark.createDataFrame([row[:2] for row in found + missing], "caller string, day date")
for how, rows in (("inner", found), ("left", missing + found)):
    joined = keys.join(lookups, ["caller", "day"], how)
    if "CairnLookupJoin" not in joined._jdf.queryExecution().executedPlan().toString():
        sys.exit(f"the {how} join scans the table")
    expect(joined, rows)
spark.stop()
