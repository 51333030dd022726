package io.cairn.schema;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import java.util.List;

/** Bytes of a mapped key that some application computed, and that a reader skips. */
record SaltPart(String name, Frame frame) implements KeyPart {
  @Override
  public void encode(ColumnBatch batch, int row, ByteBuilder key) {
    throw cannotCompute();
  }

  UsageException cannotCompute() {
    return new UsageException(
        "the key cannot be made, because the catalog does not say how its salt %s is computed;"
                .formatted(Names.quote(name))
            + " map the salt as a string or binary column, and give its value");
  }

  @Override
  public int decode(ByteView key, int position, ColumnVector[] vectors, int row) {
    return frame.contentsEnd(key, position) + frame.delimiter().length();
  }

  @Override
  public String describe(List<Column> columns) {
    return "salt(" + Ddl.quote(name) + ")";
  }
}
