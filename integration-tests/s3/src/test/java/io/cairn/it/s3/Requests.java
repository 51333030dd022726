package io.cairn.it.s3;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.exception.NonRetryableException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;

/** Sees every request of S3A's. It counts them, and plays the faults that the tests ask for. */
public final class Requests implements ExecutionInterceptor {
  /** The bucket whose store seems to ignore conditions. */
  static final String CARELESS = "careless";

  /** Whether the answer to the next write of a version file gets lost. */
  static final AtomicBoolean LOSE_ANSWER = new AtomicBoolean();

  private static final String CONDITION = "If-None-Match";
  private static final Queue<SdkHttpRequest> SENT = new ConcurrentLinkedQueue<>();

  /** The requests since the last call. */
  static List<SdkHttpRequest> drain() {
    List<SdkHttpRequest> sent = List.copyOf(SENT);
    SENT.clear();
    return sent;
  }

  @Override
  public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes attributes) {
    if (context.request() instanceof PutObjectRequest put && put.bucket().equals(CARELESS)) {
      return put.toBuilder().ifNoneMatch(null).overrideConfiguration(headers -> {}).build();
    }
    return context.request();
  }

  @Override
  public void beforeTransmission(
      Context.BeforeTransmission context, ExecutionAttributes attributes) {
    SdkHttpRequest request = context.httpRequest();
    if (!request.host().equals("127.0.0.1")) {
      throw NonRetryableException.create("a request would leave loopback: " + request.getUri());
    }
    SENT.add(request);
  }

  @Override
  public void afterTransmission(Context.AfterTransmission context, ExecutionAttributes attributes) {
    SdkHttpRequest request = context.httpRequest();
    if (request.encodedPath().endsWith(".json")
        && request.firstMatchingHeader(CONDITION).isPresent()
        && LOSE_ANSWER.getAndSet(false)) {
      throw NonRetryableException.create("the connection broke");
    }
  }
}
