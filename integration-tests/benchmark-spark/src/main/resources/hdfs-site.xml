<?xml version="1.0"?>
<configuration>
  <!-- Cairn's own pauses. By default a peer would sleep for 400 ms as it closes most files. -->
  <property><name>dfs.client.block.write.locateFollowingBlock.initial.delay.ms</name><value>4</value></property>
  <property><name>dfs.client.block.write.locateFollowingBlock.retries</name><value>12</value></property>
</configuration>
