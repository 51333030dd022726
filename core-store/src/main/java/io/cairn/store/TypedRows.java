package io.cairn.store;

import io.cairn.api.Mutation;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.TypedRow;
import io.cairn.error.UsageException;
import io.cairn.plan.Projection;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Condition;
import io.cairn.schema.RowPredicates;
import io.cairn.schema.Schema;
import io.cairn.table.TableDescriptor;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns typed rows into puts and deletes, and rows of cells into typed rows. Threads may share it.
 */
public final class TypedRows {
  private final Schema schema;
  private final Projection all;
  private final ColumnFinder finder;
  private final RowEncoder encoder;
  private final Spare<Decoder> wholeRows;

  private TypedRows(Schema schema, @Nullable String anchor) {
    this.schema = schema;
    this.all = Projection.of(schema);
    this.finder = new ColumnFinder(schema);
    this.encoder = new RowEncoder(schema, anchor);
    this.wholeRows = new Spare<>(() -> decoder(List.of(), Condition.Constant.TRUE));
  }

  /** The rows of a table's own schema. */
  public static TypedRows of(TableDescriptor table) {
    Schema schema = table.schema();
    if (schema == null) {
      throw new UsageException("the table holds raw cells: give a mapping to see typed rows");
    }
    return new TypedRows(schema, table.families().get(0).name());
  }

  public static TypedRows through(Schema mapping) {
    return new TypedRows(mapping, null);
  }

  public Schema schema() {
    return schema;
  }

  /** The row key for the values of the key's columns, in the key's order. */
  public byte[] key(List<?> values) {
    return encoder.key(values);
  }

  /** What writes the named columns of a row: a put, and a delete if any of them is NULL. */
  public List<Mutation> mutations(Map<String, ?> values) {
    return encoder.mutations(values);
  }

  /** All columns of a row; null if it is empty. */
  public @Nullable TypedRow decode(Row row) {
    Decoder decoder = wholeRows.take();
    TypedRow decoded = decoder.decode(row);
    wholeRows.leave(decoder);
    return decoded;
  }

  /** The key of a put, and the value that it has been given last for each column. */
  public TypedRow decode(Put put) {
    ColumnVector[] vectors = finder.newVectors();
    schema.decodeKey(put.row().view(), vectors, 0);
    put.cells().forEach(cell -> finder.decode(put.row(), cell, vectors));
    return new TypedRow(schema.columns(), Stream.of(vectors).map(it -> it.getObject(0)).toList());
  }

  /** A decoder for one thread, of the rows that pass a condition. No columns means all. */
  public Decoder decoder(List<String> columns, Condition condition) {
    return new Decoder(columns.isEmpty() ? all : all.select(columns), condition);
  }

  static TypedRow rowOf(List<Column> columns, @Nullable Object[] values) {
    return new TypedRow(columns, Collections.unmodifiableList(Arrays.asList(values)));
  }

  /** Decodes one row after another. */
  public final class Decoder {
    private final ColumnFinder.Reader reader = finder.new Reader();
    private final Projection projection;
    private final Condition condition;
    private final int[] positions;
    private final List<Column> columns;
    private final int[] tested;
    private final IntPredicate test;

    private Decoder(Projection projection, Condition condition) {
      this.projection = projection;
      this.condition = condition;
      this.positions = projection.positions().stream().mapToInt(Integer::intValue).toArray();
      this.columns = projection.columns();
      this.tested = condition.columns().distinct().toArray();
      this.test = RowPredicates.of(condition, reader.vectors());
    }

    /** Null if the row is empty, or fails the condition. */
    @Nullable TypedRow decode(Row row) {
      if (row.isEmpty()) {
        return null;
      }
      reader.moveTo(row.flat());
      for (int position : tested) {
        reader.load(position);
      }
      if (!test.test(0)) {
        return null;
      }
      @Nullable Object[] values = new Object[positions.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = reader.get(positions[i]);
      }
      return rowOf(columns, values);
    }

    public Rows<TypedRow> decodeAll(Rows<Row> rows, long limit) {
      return new TypedRowScan(rows, this, limit);
    }

    Projection projection() {
      return projection;
    }

    Condition condition() {
      return condition;
    }
  }
}
