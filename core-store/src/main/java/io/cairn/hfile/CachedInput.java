package io.cairn.hfile;

import io.cairn.cell.ByteView;
import io.cairn.fs.PositionedInput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The stored bytes of a {@link CachedFile}. Where a request costs as much as many blocks do, as on
 * HDFS and S3, the file is taken as pages of that size. A page in which two short reads fall in a
 * short while is kept as it is stored, as long as half of the cache is free.
 */
final class CachedInput implements PositionedInput {
  private final PositionedInput file;
  private final CacheUser user;
  private final long id;
  private final int pageSize;

  /** The id is the file's in the cache. */
  CachedInput(PositionedInput file, CacheUser user, long id) {
    this.file = file;
    this.user = user;
    this.id = id;
    this.pageSize = file.requestCost();
  }

  @Override
  public void readFully(long position, byte[] into, int offset, int count) throws IOException {
    int done = 0;
    while (count <= pageSize / 2 && done < count) {
      int skipped = (int) ((position + done) % pageSize);
      ByteView page = pageAt(position + done - skipped);
      if (page == null || page.length() <= skipped) {
        break;
      }
      int part = Math.min(count - done, page.length() - skipped);
      System.arraycopy(page.array(), skipped, into, offset + done, part);
      done += part;
    }
    if (done < count) {
      readFile(position + done, into, offset + done, count - done);
    }
  }

  /** Null if the page is not worth reading whole. */
  private @Nullable ByteView pageAt(long start) throws IOException {
    // No block has a negative offset.
    BlockCache.Key key = new BlockCache.Key(id, ~start);
    if (user.cache.find(key, false) instanceof BlockCache.Chunk found) {
      return found.bytes();
    }
    if (start >= length() || !user.cache.hasSpareRoom(pageSize) || !user.cache.missesAgain(key)) {
      return null;
    }
    byte[] bytes = new byte[(int) Math.min(pageSize, length() - start)];
    readFile(start, bytes, 0, bytes.length);
    ByteView page = new ByteView().set(bytes, 0, bytes.length);
    user.cache.put(key, new BlockCache.Chunk(page), false);
    return page;
  }

  private void readFile(long position, byte[] into, int offset, int count) throws IOException {
    file.readFully(position, into, offset, count);
    user.bytesRead.add(count);
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public long length() {
    return file.length();
  }

  @Override
  public int requestCost() {
    return pageSize;
  }

  /** It does not own the file. */
  @Override
  public void close() {}
}
