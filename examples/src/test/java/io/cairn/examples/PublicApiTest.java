package io.cairn.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The public API is what the Javadoc jars show: the source files that each module's pom lists,
 * without the members that are marked {@code @hidden}.
 */
class PublicApiTest {
  private static final Path ROOT = Path.of("..");
  private static final List<String> MODULES =
      List.of("core-store", "mr-bulkload", "spark-connector");
  private static final Pattern LISTED = Pattern.compile("<include>(io/cairn/.*\\.java)</include>");
  private static final Pattern OWN_TYPE = Pattern.compile("io\\.cairn(\\.[a-z]+)*(\\.[A-Z]\\w*)+");

  private static final List<Element> API = new ArrayList<>();
  private static final Set<String> TYPES = new TreeSet<>();
  private static Elements elements;
  private static Trees trees;

  @BeforeAll
  static void readSources() throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
    var sources = files.getJavaFileObjectsFromPaths(listedSources());
    JavacTask task =
        (JavacTask) compiler.getTask(null, files, null, List.of("-proc:none"), null, sources);
    Iterable<? extends CompilationUnitTree> units = task.parse();
    elements = task.getElements();
    trees = Trees.instance(task);
    // A lookup by name declares all that has been parsed, and compiles no method.
    elements.getTypeElement("io.cairn.Cairn");
    for (CompilationUnitTree unit : units) {
      unit.getTypeDecls().forEach(type -> collect(trees.getElement(TreePath.getPath(unit, type))));
    }
  }

  private static List<Path> listedSources() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String module : MODULES) {
      String pom = Files.readString(ROOT.resolve(module + "/pom.xml"));
      for (MatchResult listed : LISTED.matcher(pom).results().toList()) {
        Path glob = ROOT.resolve(module + "/src/main/java/" + listed.group(1));
        try (DirectoryStream<Path> found =
            Files.newDirectoryStream(glob.getParent(), glob.getFileName().toString())) {
          int before = sources.size();
          found.forEach(sources::add);
          assertThat(sources).as("%s", glob).hasSizeGreaterThan(before);
        }
      }
    }
    return sources;
  }

  private static void collect(Element element) {
    Set<Modifier> modifiers = element.getModifiers();
    if ((modifiers.contains(Modifier.PUBLIC) || modifiers.contains(Modifier.PROTECTED))
        && !docOf(element).contains("@hidden")) {
      API.add(element);
      if (element instanceof TypeElement type) {
        TYPES.add(type.getQualifiedName().toString());
        type.getEnclosedElements().forEach(PublicApiTest::collect);
      }
    }
  }

  @Test
  void everyMemberHasJavadoc() {
    assertThat(API.stream().filter(PublicApiTest::lacksJavadoc).map(PublicApiTest::nameOf))
        .as("members that need Javadoc, or else @hidden")
        .isEmpty();
  }

  @Test
  void noSignatureHasAnInternalType() {
    assertThat(
            API.stream()
                .flatMap(
                    it -> internalTypesIn(signatureOf(it)).map(type -> nameOf(it) + " " + type)))
        .as("members that need @hidden, or else their types listed in a pom")
        .isEmpty();
  }

  @Test
  void theExamplesImportNothingElse() throws IOException {
    try (Stream<Path> examples = Files.list(Path.of("src/main/java/io/cairn/examples"))) {
      for (Path example : examples.toList()) {
        Stream<String> imports =
            Files.readAllLines(example).stream().filter(line -> line.startsWith("import "));
        assertThat(imports.flatMap(PublicApiTest::internalTypesIn)).as("%s", example).isEmpty();
      }
    }
  }

  /** An override has the text of its method, and Javadoc words what a record or an enum implies. */
  private static boolean lacksJavadoc(Element element) {
    boolean ofRecord =
        element.getEnclosingElement().getKind() == ElementKind.RECORD
            && element instanceof ExecutableElement method
            && (method.getKind() == ElementKind.CONSTRUCTOR
                ? method.getParameters().size() == componentsOf(element.getEnclosingElement())
                : trees.getTree(method) == null);
    return docOf(element).isBlank()
        && element.getAnnotation(Override.class) == null
        && trees.getTree(element) != null
        && !ofRecord;
  }

  private static int componentsOf(Element record) {
    return ((TypeElement) record).getRecordComponents().size();
  }

  private static String signatureOf(Element element) {
    if (element instanceof TypeElement type) {
      return type.getSuperclass() + " " + type.getInterfaces();
    }
    return element instanceof ExecutableElement method
        ? method.asType() + " " + method.getThrownTypes()
        : element.asType().toString();
  }

  private static Stream<String> internalTypesIn(String code) {
    // An annotation stands between a type's package and its name.
    String plain = code.replaceAll("@[\\w.]+ ", "");
    return OWN_TYPE
        .matcher(plain)
        .results()
        .map(MatchResult::group)
        .filter(it -> !TYPES.contains(it));
  }

  private static String docOf(Element element) {
    String doc = elements.getDocComment(element);
    return doc == null ? "" : doc;
  }

  private static String nameOf(Element element) {
    return element.getEnclosingElement().getSimpleName() + "#" + element;
  }
}
