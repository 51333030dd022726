package io.cairn.input;

import org.apache.hadoop.conf.Configuration;

/** JSON Lines: one object a line, whose members are the fields. */
final class JsonFormat extends TextFormat {
  private static final long serialVersionUID = 1L;

  @Override
  public boolean hasFixedFields() {
    return false;
  }

  @Override
  public String rejectSuffix() {
    return ".jsonl";
  }

  @Override
  Records parse(Text text, Configuration conf) {
    return new JsonRecords(text);
  }
}
