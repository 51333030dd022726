package io.cairn.it;

import java.io.IOException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Hands every test that asks for a {@link MiniHBase} the same one, and stops it after the last. */
final class SharedHBase implements ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == MiniHBase.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return context
        .getRoot()
        .getStore(Namespace.GLOBAL)
        .getOrComputeIfAbsent(MiniHBase.class, key -> start());
  }

  private static MiniHBase start() {
    try {
      return new MiniHBase(ClusterHome.create());
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("HBase did not start", e);
    }
  }
}
