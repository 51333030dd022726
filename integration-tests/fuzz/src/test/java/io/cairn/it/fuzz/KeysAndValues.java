package io.cairn.it.fuzz;

import static io.cairn.it.fuzz.Fuzzer.isAccepted;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.KeyText;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import io.cairn.schema.ValueParser;
import io.cairn.schema.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A byte that picks a schema, and then a stored key, a stored value, or the text of either. */
final class KeysAndValues implements Target {
  private static final List<Schema> SCHEMAS =
      Definitions.SAMPLES.stream().map(Definitions::parse).toList();

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds =
        new ArrayList<>(
            Target.utf8(
                "\0row",
                "\0-12.50",
                "\1[{\"x\":1,\"y\":\"a\"},null]",
                "\1{\"a\":[1.5,null]}",
                "\2s135_0007\177\377\377\377",
                "\2" + "2024-03-10",
                "\3" + "135,2024-03-10T06:30:00.000001+02:00"));
    Schema composite = SCHEMAS.get(4);
    List<String> values = List.of("id", "-5", "1.5", "NaN", "1969-12-31", "\\x00");
    ByteString key = composite.key().parse(composite.columns(), values);
    seeds.add(new ByteBuilder().putByte(4).put(key).copy().array());
    seeds.addAll(Target.utf8("\4" + String.join(",", values)));
    return seeds;
  }

  @Override
  public void run(byte[] input) throws IOException {
    if (input.length == 0) {
      return;
    }
    Schema schema = SCHEMAS.get(Math.floorMod(input[0], SCHEMAS.size()));
    ByteView bytes = ByteView.of(Arrays.copyOfRange(input, 1, input.length));
    requireNonNull(schema.key().format(schema.columns(), bytes));
    isAccepted(() -> requireNonNull(KeyText.range(schema, bytes.toUtf8(), "")));
    for (Column column : schema.columns()) {
      isAccepted(() -> parse(column, bytes));
      if (!column.isKey() && !column.isWholeFamily()) {
        isAccepted(() -> decode(column, bytes));
      }
    }
  }

  private static void parse(Column column, ByteView text) {
    ColumnVector value = new ColumnVector(column.type(), 1);
    ValueParser.DEFAULT.parse(text, value, 0);
    requireNonNull(ValueText.format(value, 0));
  }

  /** What is decoded and encoded again must be the same value. */
  private static void decode(Column column, ByteView stored) {
    ValueCodec codec = ValueCodec.of(column);
    ColumnVector values = new ColumnVector(column.type(), 2);
    codec.decode(stored, values, 0);
    if (!values.isNull(0)) {
      ByteBuilder again = new ByteBuilder();
      codec.encode(values, 0, again);
      codec.decode(again.view(), values, 1);
      assertThat(ValueText.format(values, 1)).isEqualTo(ValueText.format(values, 0));
    }
  }
}
