package io.cairn.store;

import io.cairn.api.Delete;
import io.cairn.api.Mutation;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.TypedRow;
import io.cairn.cell.ByteBuilder;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.plan.Projection;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.ColumnVector;
import io.cairn.schema.Condition;
import io.cairn.schema.JavaValues;
import io.cairn.schema.RowPredicates;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueCodec;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns typed rows into puts and deletes, and rows of cells into typed rows. Threads may share it.
 */
public final class TypedRows {
  private final Schema schema;
  private final ColumnFinder finder;

  /** The family in which every row has a cell, or null where a mapping adds no cell of its own. */
  private final @Nullable String anchor;

  TypedRows(Schema schema, @Nullable String anchor) {
    this.schema = schema;
    this.finder = new ColumnFinder(schema);
    this.anchor = anchor;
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
    List<Integer> columns = schema.key().columns();
    if (values.size() != columns.size()) {
      throw new UsageException(
          "the key (%s) takes %d values, not %d"
              .formatted(schema.keyText(), columns.size(), values.size()));
    }
    ColumnBatch row = new ColumnBatch(schema.types(), 1);
    for (int i = 0; i < columns.size(); i++) {
      set(row, columns.get(i), values.get(i));
    }
    return key(row);
  }

  private byte[] key(ColumnBatch row) {
    for (int column : schema.key().columns()) {
      if (row.vector(column).isNull(0)) {
        throw new UsageException(
            "key column " + Names.quote(schema.column(column).name()) + " has no value");
      }
    }
    ByteBuilder key = new ByteBuilder();
    try {
      schema.key().encode(row, 0, key);
    } catch (BadValueException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
    return key.copy().array();
  }

  private void set(ColumnBatch row, int position, @Nullable Object value) {
    JavaValues.set(schema.column(position), row.vector(position), value);
  }

  /** What writes the named columns of a row: a put, and a delete if any of them is NULL. */
  public List<Mutation> mutations(Map<String, ?> values) {
    ColumnBatch row = new ColumnBatch(schema.types(), 1);
    Set<Integer> named = new TreeSet<>();
    values.forEach(
        (name, value) -> {
          if (!named.add(schema.indexOf(name))) {
            throw new UsageException("the row names column " + Names.quote(name) + " twice");
          }
          set(row, schema.indexOf(name), value);
        });
    byte[] key = key(row);
    Put put = new Put(key);
    Delete nulls = new Delete(key);
    Set<String> bare = new TreeSet<>();
    for (int position : named) {
      Column column = schema.column(position);
      if (!column.isKey()) {
        String family = column.address().family().toUtf8();
        byte[] qualifier = column.address().qualifier().array();
        ValueCodec codec = ValueCodec.of(column);
        bare.add(family);
        if (row.vector(position).isNull(0)) {
          nulls.column(family, qualifier);
        } else {
          put.add(family, qualifier, encode(column, codec, row.vector(position)));
        }
      }
    }
    if (anchor != null) {
      bare.add(anchor);
      put.cells().forEach(cell -> bare.remove(cell.family()));
      bare.forEach(family -> put.add(family, Schema.PRESENCE.array(), new byte[0]));
    }
    if (put.cells().isEmpty()) {
      throw new UsageException("the row has no value outside its key, so a mapping cannot hold it");
    }
    return nulls.cells().isEmpty() ? List.of(put) : List.of(put, nulls);
  }

  private static byte[] encode(Column column, ValueCodec codec, ColumnVector value) {
    ByteBuilder bytes = new ByteBuilder(Long.BYTES);
    try {
      codec.encode(value, 0, bytes);
    } catch (BadValueException e) {
      throw new UsageException("column " + Names.quote(column.name()) + ": " + e.getMessage());
    }
    return bytes.copy().array();
  }

  /** The key of a put, and the value that it has been given last for each column. */
  public TypedRow decode(Put put) {
    ColumnVector[] vectors = finder.newVectors();
    schema.decodeKey(put.row().view(), vectors, 0);
    put.cells().forEach(cell -> finder.decode(put.row(), cell, vectors));
    return rowOf(schema.columns(), IntStream.range(0, schema.size()).boxed().toList(), vectors);
  }

  private static TypedRow rowOf(
      List<Column> columns, List<Integer> positions, ColumnVector[] vectors) {
    List<@Nullable Object> values = new ArrayList<>(positions.size());
    positions.forEach(position -> values.add(vectors[position].getObject(0)));
    return new TypedRow(columns, Collections.unmodifiableList(values));
  }

  /** A decoder for one thread, of the rows that pass a condition. */
  public Decoder decoder(Projection columns, Condition condition) {
    return new Decoder(columns, condition);
  }

  /** Decodes one row after another. */
  public final class Decoder {
    private final ColumnVector[] vectors = finder.newVectors();
    private final List<Integer> positions;
    private final List<Column> columns;
    private final IntPredicate test;

    private Decoder(Projection projection, Condition condition) {
      this.positions = projection.positions();
      this.columns = projection.columns();
      this.test = RowPredicates.of(condition, vectors);
    }

    /** Null if the row is empty, or fails the condition. */
    public @Nullable TypedRow decode(Row row) {
      if (row.isEmpty()) {
        return null;
      }
      finder.decode(row.cursor(), vectors);
      return test.test(0) ? rowOf(columns, positions, vectors) : null;
    }

    public Rows<TypedRow> decodeAll(Rows<Row> rows, long limit) {
      return new Rows<>() {
        private long left = limit;

        @Override
        public @Nullable TypedRow next() throws IOException {
          for (Row row; left > 0 && (row = rows.next()) != null; ) {
            TypedRow typed = decode(row);
            if (typed != null) {
              left--;
              return typed;
            }
          }
          close();
          return null;
        }

        @Override
        public void close() {
          rows.close();
        }
      };
    }
  }
}
