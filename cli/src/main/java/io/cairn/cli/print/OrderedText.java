package io.cairn.cli.print;

import io.cairn.error.Failures;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Has several threads make the parts of a text, and writes them in order. A part that runs ahead
 * waits once it has filled its share of memory. If one fails, all the text before the failure is
 * written, and none after it.
 */
public final class OrderedText implements AutoCloseable {
  /** One can work while the other waits for a file. */
  private static final int LEAST_THREADS = 2;

  /** More would only wait for the one that writes. */
  private static final int MOST_THREADS = 8;

  private static final int CHUNK_CHARACTERS = 32 << 10;
  private static final long MOST_CHARACTERS_AHEAD = 32 << 20;

  /** Work that writes a part of the text. */
  public interface Part {
    void writeTo(Writer out) throws IOException;
  }

  private record Running(Pipe pipe, Future<?> work) {}

  private final Writer out;
  private final int threadCount =
      Math.max(LEAST_THREADS, Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()));
  private final ExecutorService threads = Executors.newFixedThreadPool(threadCount);
  private final Queue<Running> running = new ArrayDeque<>();

  public OrderedText(Writer out) {
    this.out = out;
  }

  /** Begins the next part, and may write earlier ones. */
  public void add(Part part) throws IOException {
    if (running.size() > threadCount) {
      write(running.remove());
    }
    long share = Runtime.getRuntime().maxMemory() / (16L * threadCount);
    Pipe pipe = new Pipe((int) (Math.min(MOST_CHARACTERS_AHEAD, share) / CHUNK_CHARACTERS) + 1);
    Future<?> work =
        threads.submit(
            () -> {
              try (pipe) {
                part.writeTo(pipe);
              }
              return null;
            });
    running.add(new Running(pipe, work));
  }

  /** Writes the parts that are left. */
  public void finish() throws IOException {
    while (!running.isEmpty()) {
      write(running.remove());
    }
  }

  private void write(Running part) throws IOException {
    try {
      BlockingQueue<String> chunks = part.pipe().chunks;
      for (String chunk = chunks.take(); !chunk.isEmpty(); chunk = chunks.take()) {
        out.write(chunk);
      }
      part.work().get();
    } catch (ExecutionException e) {
      throw Failures.rethrow(Objects.requireNonNull(e.getCause()));
    } catch (InterruptedException e) {
      throw Failures.interrupted();
    }
  }

  /** Gives up the parts that have not been written. */
  @Override
  public void close() {
    threads.shutdownNow();
  }

  /** Unlike the library's writers, it takes no lock for each field. An empty chunk ends it. */
  private static final class Pipe extends Writer {
    final BlockingQueue<String> chunks;
    private final char[] chunk = new char[CHUNK_CHARACTERS];
    private int size;

    Pipe(int mostChunks) {
      chunks = new ArrayBlockingQueue<>(mostChunks);
    }

    @Override
    public void write(int character) throws IOException {
      if (size == chunk.length) {
        flush();
      }
      chunk[size++] = (char) character;
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
      if (length <= chunk.length - size) {
        System.arraycopy(text, offset, chunk, size, length);
        size += length;
      } else {
        write(new String(text, offset, length));
      }
    }

    @Override
    public void write(String text, int offset, int length) throws IOException {
      if (length <= chunk.length - size) {
        text.getChars(offset, offset + length, chunk, size);
        size += length;
      } else {
        flush();
        for (int at = 0; at < length; at += chunk.length) {
          send(text.substring(offset + at, offset + Math.min(length, at + chunk.length)));
        }
      }
    }

    @Override
    public void flush() throws IOException {
      if (size > 0) {
        send(new String(chunk, 0, size));
        size = 0;
      }
    }

    @Override
    public void close() throws IOException {
      try {
        flush();
      } finally {
        send("");
      }
    }

    private void send(String text) throws IOException {
      try {
        chunks.put(text);
      } catch (InterruptedException e) {
        throw Failures.interrupted();
      }
    }
  }
}
