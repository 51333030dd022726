package io.cairn.spark.engine;

import java.util.ArrayList;
import java.util.List;
import scala.collection.JavaConverters;
import scala.collection.Seq;

/** Scala's sequences from Java. Its list is the one kind that both 2.12 and 2.13 take for any. */
@SuppressWarnings("deprecation") // Scala 2.12 has no other converters.
public final class Seqs {
  private Seqs() {}

  public static <T> scala.collection.immutable.List<T> of(List<T> items) {
    return JavaConverters.asScalaBuffer(items).toList();
  }

  public static <T> List<T> list(Seq<T> items) {
    return new ArrayList<>(JavaConverters.seqAsJavaList(items));
  }
}
