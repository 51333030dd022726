package io.cairn.fs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.error.CairnException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Reads the small files that settings name. */
public final class TextFiles {
  private TextFiles() {}

  /** The text without a byte order mark. A path with no scheme is on the local disk. */
  public static String read(String path, Configuration conf) throws IOException {
    Path file =
        FileSystems.hasScheme(path)
            ? FileSystems.qualify(path, conf)
            : new Path(new File(path).toURI());
    FileSystem fs = FileSystems.of(file, conf);
    if (!fs.exists(file)) {
      throw new CairnException(FileSystems.display(file) + " does not exist");
    }
    try (InputStream in = fs.open(file)) {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new CairnException(FileSystems.display(file) + " is not UTF-8 text", e);
    }
  }
}
