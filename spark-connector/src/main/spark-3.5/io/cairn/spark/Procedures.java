package io.cairn.spark;

/** Spark 3.5 has no CALL. */
interface Procedures {}
