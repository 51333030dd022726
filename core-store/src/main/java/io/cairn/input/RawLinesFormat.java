package io.cairn.input;

import io.cairn.cell.ByteView;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** ImportTsv's input: lines of raw bytes, split at one byte, with no header, quoting or NULL. */
public final class RawLinesFormat extends TextFormat {
  private static final long serialVersionUID = 1L;

  private final byte separator;

  public RawLinesFormat(byte separator) {
    this.separator = separator;
  }

  @Override
  public boolean hasFixedFields() {
    return false;
  }

  @Override
  public String rejectSuffix() {
    return ".tsv";
  }

  @Override
  Records parse(Text text, Configuration conf) {
    return new Lines(text, separator) {
      private final ByteView field = new ByteView();

      @Override
      public void read(FieldSink sink) {
        for (int i = 0; i < scanner.fields(); i++) {
          sink.text(i, scanner.field(i, field), FieldSink.Syntax.BARE);
        }
      }

      @Override
      public List<Field> fields() {
        return List.of();
      }
    };
  }
}
