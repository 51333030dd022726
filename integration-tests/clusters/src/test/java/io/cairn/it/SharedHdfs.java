package io.cairn.it;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.hdfs.DFSConfigKeys;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The same as {@link SharedHBase} for an HDFS of one name node and one data node, on loopback. */
final class SharedHdfs implements ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == MiniDFSCluster.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return context
        .getRoot()
        .getStore(Namespace.GLOBAL)
        .getOrComputeIfAbsent(MiniDFSCluster.class, key -> start());
  }

  private static MiniDFSCluster start() {
    try {
      Path home = ClusterHome.create();
      HdfsConfiguration conf = new HdfsConfiguration();
      // The recovery of a lease waits for the data node's next heartbeat.
      conf.setInt(DFSConfigKeys.DFS_HEARTBEAT_INTERVAL_KEY, 1);
      conf.set(
          DFSConfigKeys.DFS_BLOCK_LOCAL_PATH_ACCESS_USER_KEY,
          UserGroupInformation.getCurrentUser().getShortUserName());
      return new MiniDFSCluster.Builder(conf, home.toFile()).build();
    } catch (IOException e) {
      throw new IllegalStateException("HDFS did not start", e);
    }
  }
}
