package io.cairn.error;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Passes failures on, and words them for the user. */
public final class Failures {
  private Failures() {}

  /** Throws what another thread has caught, as it is. The result is only for {@code throw}. */
  public static IOException rethrow(Throwable failure) throws IOException {
    if (failure instanceof RuntimeException unchecked) {
      throw unchecked;
    }
    if (failure instanceof Error error) {
      throw error;
    }
    throw failure instanceof IOException io ? io : new IOException(failure);
  }

  /** For long work between calls that would notice. The thread stays marked. */
  public static void stopIfInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
  }

  /** What to throw in place of an {@link InterruptedException}. It marks the thread again. */
  public static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("interrupted");
  }

  /** One line for a fault of the input or the environment; a stack trace only for a bug. */
  public static String describe(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CairnException) {
        return String.valueOf(cause.getMessage());
      }
      if (cause instanceof OutOfMemoryError) {
        return "out of memory: give Java a larger heap, such as CAIRN_JAVA_OPTS=-Xmx4g";
      }
    }
    if (failure instanceof UncheckedIOException && failure.getCause() instanceof IOException io) {
      return describeIo(io);
    }
    if (failure instanceof IOException io) {
      return describeIo(io);
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return "internal error: " + trace.toString().stripTrailing();
  }

  private static String describeIo(IOException failure) {
    // These give nothing but the file's name; and a remote failure brings the server's stack.
    String message = failure.getMessage() == null ? failure.toString() : failure.getMessage();
    if (failure instanceof FileSystemException file && file.getReason() == null) {
      message += ": " + reasonOf(file);
    }
    return Names.printable(message.lines().findFirst().orElse(failure.toString()));
  }

  private static String reasonOf(FileSystemException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    return failure instanceof FileAlreadyExistsException
        ? "it exists already"
        : failure.getClass().getSimpleName();
  }
}
