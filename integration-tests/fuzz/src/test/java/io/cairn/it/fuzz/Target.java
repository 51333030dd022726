package io.cairn.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** A parser under test. Bad input must end in a {@link CairnException}, and in nothing else. */
interface Target {
  /** Good inputs to start from. */
  List<byte[]> seeds() throws IOException;

  void run(byte[] input) throws IOException;

  static List<byte[]> utf8(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
  }
}
