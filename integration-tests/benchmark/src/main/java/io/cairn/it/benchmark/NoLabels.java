package io.cairn.it.benchmark;

import java.util.List;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.hbase.Tag;
import org.apache.hadoop.hbase.mapreduce.VisibilityExpressionResolver;

/** Spares each of ImportTsv's tasks a connection to look up visibility labels that none uses. */
public final class NoLabels extends Configured implements VisibilityExpressionResolver {
  @Override
  public void init() {}

  @Override
  public List<Tag> createVisibilityExpTags(String expression) {
    throw new UnsupportedOperationException("the input has no visibility labels");
  }
}
