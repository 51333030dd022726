"""Writes the users of an HBase snapshot as Parquet, by city: snapshot_to_parquet.py SNAPSHOT OUT"""

import sys

from pyspark.sql import SparkSession

MAPPING = "id BIGINT :key, name STRING d:name, city STRING d:city, age INT d:age"

snapshot, out = sys.argv[1:]
spark = SparkSession.builder.getOrCreate()

users = spark.read.format("cairn").option("mapping", MAPPING).load(snapshot)
users.write.partitionBy("city").parquet(out)

print(spark.read.parquet(out).count(), "users written")
