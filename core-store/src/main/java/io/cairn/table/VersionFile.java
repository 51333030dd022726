package io.cairn.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cairn.cell.ByteBuilder;
import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.CRC32C;

/**
 * The envelope of a version file, which no later format changes. The file is one JSON object:
 *
 * <pre>
 * {"crc32c":"1a2b3c4d",     the first line: a checksum of all the bytes after it
 * "format":1, ...}          the oldest format that can read the rest
 * </pre>
 */
final class VersionFile {
  static final int FORMAT = 1;

  private static final ObjectMapper JSON = new ObjectMapper();
  static final int FIRST_LINE_LENGTH = firstLine(new byte[0], 0).length;

  private VersionFile() {}

  static byte[] encode(Delta delta) throws IOException {
    return encode(root -> DeltaJson.write(delta, root));
  }

  static byte[] encode(Consumer<ObjectNode> fields) throws IOException {
    ObjectNode root = JSON.createObjectNode().put("format", FORMAT);
    fields.accept(root);
    byte[] object = (JSON.writeValueAsString(root) + "\n").getBytes(UTF_8);
    // The first line opens the object, so the serializer's own brace is left out.
    return new ByteBuilder()
        .put(firstLine(object, 1))
        .put(object, 1, object.length - 1)
        .copy()
        .array();
  }

  /** Errors call the file {@code name}. */
  static Delta decode(byte[] bytes, String name) {
    return decode(bytes, name, DeltaJson::read);
  }

  static <T> T decode(byte[] bytes, String name, Function<Fields, T> reader) {
    if (bytes.length <= FIRST_LINE_LENGTH
        || !Arrays.equals(
            Arrays.copyOf(bytes, FIRST_LINE_LENGTH), firstLine(bytes, FIRST_LINE_LENGTH))) {
      throw new CorruptFileException(name, "its checksum does not match");
    }
    long format;
    try {
      JsonNode root = JSON.readTree(bytes);
      format = new Fields(root).number("format");
      if (format <= FORMAT) {
        return reader.apply(new Fields(root));
      }
    } catch (IOException | IllegalArgumentException | ArithmeticException | CairnException e) {
      throw new CorruptFileException(name, String.valueOf(e.getMessage()), e);
    }
    throw new CairnException(
        "%s needs table format %s, but this Cairn reads only up to format %s: use a newer Cairn"
            .formatted(name, format, FORMAT));
  }

  /** The first line, by which a file is known again. */
  static String checksumOf(byte[] bytes) {
    return new String(bytes, 0, Math.min(bytes.length, FIRST_LINE_LENGTH), UTF_8);
  }

  private static byte[] firstLine(byte[] bytes, int from) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, from, bytes.length - from);
    return "{\"crc32c\":\"%08x\",\n".formatted(checksum.getValue()).getBytes(UTF_8);
  }
}
