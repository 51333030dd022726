"""One Spark for all of the manual's Python and spark-submit commands: worker.py PROJECT

It speaks the protocol of the class Worker.
"""

import argparse
import pathlib
import runpy
import sys
import traceback

from pyspark.sql import SparkSession

project = pathlib.Path(sys.argv[1])
jars = ["spark-connector/target/cairn-spark.jar", "examples/target/cairn-examples.jar"]
spark = (
    SparkSession.builder.master("local[2]")
    .config("spark.jars", ",".join(str(project / jar) for jar in jars))
    .config("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    .config("spark.ui.enabled", "false")
    .config("spark.sql.shuffle.partitions", "2")
    .getOrCreate()
)

submission = argparse.ArgumentParser(prog="spark-submit")
submission.add_argument("--jars", required=True, choices=jars)
submission.add_argument("--conf", action="append", default=[])
submission.add_argument("--class", dest="main")
submission.add_argument("program")
submission.add_argument("arguments", nargs="*")


def submit(words):
    job = submission.parse_args(words)
    for setting in job.conf:
        spark.conf.set(*setting.split("=", 1))
    if job.main:
        assert job.program in jars, job.program
        gateway = spark.sparkContext._gateway
        arguments = gateway.new_array(gateway.jvm.String, len(job.arguments))
        arguments[:] = job.arguments
        getattr(gateway.jvm, job.main).main(arguments)
    else:
        sys.argv = [job.program, *job.arguments]
        runpy.run_path(str(project / job.program), run_name="__main__")


for line in sys.stdin:
    command, *words = line.rstrip("\n").split("\t")
    try:
        if command == "python":
            runpy.run_path(words[0], {"spark": spark})
        else:
            submit(words)
        print("exit 0", flush=True)
    except Exception:
        traceback.print_exc(file=sys.stdout)
        print("exit 1", flush=True)
