package io.cairn.it.s3;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** An S3 server on loopback, which the {@code core-site.xml} of the tests leads to. */
final class SeaweedFs implements AutoCloseable {
  /** The system property that holds its port. */
  static final String PORT = "weed.s3.port";

  private static final Duration LONGEST_START = Duration.ofMinutes(1);

  private final Process server;

  SeaweedFs(Path home, String... buckets) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("weed"),
                "server",
                "-dir=" + home,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=256",
                "-volume.max=100",
                "-filer.localSocket=" + home.resolve("filer.sock"),
                "-s3",
                "-s3.ip.bind=127.0.0.1",
                "-s3.localSocket=" + home.resolve("s3.sock"),
                "-s3.port.iceberg=0"));
    List<String> services = List.of("s3", "master", "volume", "filer");
    Iterator<Integer> ports = freePorts(2 * services.size()).iterator();
    for (String service : services) {
      int port = ports.next();
      command.add("-%s.port=%s".formatted(service, port));
      command.add("-%s.port.grpc=%s".formatted(service, ports.next()));
      System.setProperty("weed." + service + ".port", String.valueOf(port));
    }
    Configuration conf = new Configuration();
    ProcessBuilder process = new ProcessBuilder(command).directory(home.toFile());
    process.environment().put("AWS_ACCESS_KEY_ID", conf.get("fs.s3a.access.key"));
    process.environment().put("AWS_SECRET_ACCESS_KEY", conf.get("fs.s3a.secret.key"));
    server = process.redirectErrorStream(true).redirectOutput(home.resolve("log").toFile()).start();
    try {
      createBuckets(conf, buckets);
    } catch (RuntimeException e) {
      close();
      throw new IOException(
          "SeaweedFS did not start:\n" + Files.readString(home.resolve("log")), e);
    }
  }

  private static List<Integer> freePorts(int count) throws IOException {
    List<ServerSocket> sockets = new ArrayList<>();
    while (sockets.size() < count) {
      sockets.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
    }
    for (ServerSocket socket : sockets) {
      socket.close();
    }
    return sockets.stream().map(ServerSocket::getLocalPort).toList();
  }

  private void createBuckets(Configuration conf, String... buckets) throws InterruptedException {
    Instant deadline = Instant.now().plus(LONGEST_START);
    try (S3Client s3 =
        S3Client.builder()
            .endpointOverride(URI.create(conf.get("fs.s3a.endpoint")))
            .region(Region.of(conf.get("fs.s3a.endpoint.region")))
            .credentialsProvider(
                StaticCredentialsProvider.create(
                    AwsBasicCredentials.create(
                        conf.get("fs.s3a.access.key"), conf.get("fs.s3a.secret.key"))))
            .httpClientBuilder(ApacheHttpClient.builder())
            .forcePathStyle(true)
            .build()) {
      while (!answers(s3, deadline)) {
        Thread.sleep(200);
      }
      for (String bucket : buckets) {
        s3.createBucket(request -> request.bucket(bucket));
      }
    }
  }

  private boolean answers(S3Client s3, Instant deadline) {
    try {
      s3.listBuckets();
      return true;
    } catch (SdkException e) {
      if (!server.isAlive() || Instant.now().isAfter(deadline)) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public void close() throws InterruptedException {
    server.destroyForcibly().waitFor();
  }
}
