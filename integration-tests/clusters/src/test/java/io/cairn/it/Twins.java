package io.cairn.it;

/** One request, as HBase's client takes it and as Cairn does. */
record Twins<H, C>(H hbase, C cairn) {}
