package io.cairn.it.benchmark.store;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** A store of bytes whose reads are made into objects by hand. Every row must have all fields. */
final class DecodingStore implements RowStore {
  private final RowStore store;
  private final Field[] fields;

  private final class Decoder implements Sink {
    private final Sink sink;
    private final int first;
    private int next;

    /** The key, where a read shows it, is field -1. */
    Decoder(Sink sink, int first) {
      this.sink = sink;
      this.first = first;
      this.next = first;
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
      sink.accept(
          next < 0
              ? Bytes.toString(bytes, offset, length)
              : fields[next].decode(bytes, offset, length));
      next = next + 1 == fields.length ? first : next + 1;
    }

    @Override
    public void accept(@Nullable Object value) {
      sink.accept(value);
    }
  }

  DecodingStore(RowStore store, Setup setup) {
    this.store = store;
    this.fields = Field.allOf(setup.schema()).toArray(Field[]::new);
  }

  @Override
  public void get(byte[] key, Sink sink) throws IOException {
    store.get(key, new Decoder(sink, 0));
  }

  @Override
  public void scan(byte[] start, int rows, Sink sink) throws IOException {
    store.scan(start, rows, new Decoder(sink, -1));
  }

  @Override
  public void put(List<Entry> batch) throws IOException {
    store.put(batch);
  }

  @Override
  public void delete(List<Entry> batch) throws IOException {
    store.delete(batch);
  }

  @Override
  public long increment(byte[] key) throws IOException {
    return store.increment(key);
  }

  @Override
  public void flush() throws IOException {
    store.flush();
  }

  @Override
  public void compact() throws IOException {
    store.compact();
  }

  @Override
  public void close() throws IOException {
    store.close();
  }
}
