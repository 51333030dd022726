package io.cairn.it.manual;

import static java.util.stream.Collectors.joining;

import io.cairn.it.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A page of the manual, by its path in the project. */
record Page(String name, Node root) {
  private static final Parser MARKDOWN =
      Parser.builder()
          .extensions(List.of(TablesExtension.create()))
          .includeSourceSpans(IncludeSourceSpans.BLOCKS)
          .build();

  static Page of(String name) {
    try {
      return new Page(name, MARKDOWN.parse(Files.readString(Project.file(name))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Page> all() throws IOException {
    try (Stream<Path> top = Files.list(Project.file(""));
        Stream<Path> docs = Files.walk(Project.file("docs"))) {
      return Stream.concat(top, docs)
          .map(file -> Project.file("").relativize(file).toString())
          .filter(name -> name.endsWith(".md"))
          .sorted()
          .map(Page::of)
          .toList();
    }
  }

  /** A node and all below it, in the order of the text. */
  static Stream<Node> within(Node node) {
    return Stream.concat(Stream.of(node), children(node).flatMap(Page::within));
  }

  static Stream<Node> children(Node node) {
    return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext);
  }

  static <T> Stream<T> within(Node node, Class<T> kind) {
    return within(node).filter(kind::isInstance).map(kind::cast);
  }

  static String text(Node node) {
    return within(node)
        .map(
            part ->
                part instanceof Text text
                    ? text.getLiteral()
                    : part instanceof Code code ? code.getLiteral() : "")
        .collect(joining());
  }

  List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    for (Node node : within(root).toList()) {
      if (node instanceof FencedCodeBlock code) {
        blocks.add(new Block(placeOf(code), List.of(code.getInfo().split(" ")), code.getLiteral()));
      } else if (node instanceof IndentedCodeBlock code) {
        blocks.add(new Block(placeOf(code), List.of("sh"), code.getLiteral()));
      }
    }
    return blocks;
  }

  private String placeOf(Node node) {
    return name + ":" + (node.getSourceSpans().get(0).getLineIndex() + 1);
  }

  List<String> links() {
    return Stream.concat(
            within(root, Link.class).map(Link::getDestination),
            within(root, Image.class).map(Image::getDestination))
        .toList();
  }

  /** The ids that GitHub gives the headings. */
  List<String> anchors() {
    IdGenerator ids = IdGenerator.builder().build();
    return within(root, Heading.class).map(heading -> ids.generateId(text(heading))).toList();
  }

  @Override
  public String toString() {
    return name;
  }
}
