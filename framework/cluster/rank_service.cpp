// What every rank but the first does: take jobs from rank 0, do them on its threads, and reply.

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "base/services.hpp"
#include "cluster/job_handlers.hpp"
#include "cluster/message.hpp"
#include "cluster/ranks.hpp"

namespace metaopt::cluster {
namespace {

/// Threads that do one kind of job from a queue.
class JobThreads {
 public:
  explicit JobThreads(Message context) : context_(std::move(context)) {
    for (std::uint64_t i = 0; i < context_.number; ++i) threads_.emplace_back([this] { work(); });
  }

  ~JobThreads() {
    {
      const std::scoped_lock lock(mutex_);
      dismissed_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  JobThreads(const JobThreads&) = delete;
  JobThreads& operator=(const JobThreads&) = delete;

  bool serves(Message& context) { return base::saved(context) == base::saved(context_); }

  void add(Message job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    wake_.notify_one();
  }

  std::vector<Message> take_replies() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(replies_, {});
  }

  StopFlag stop = false;

 private:
  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      wake_.wait(lock, [&] { return dismissed_ || !jobs_.empty(); });
      if (dismissed_) return;
      const Message job = std::move(jobs_.front());
      jobs_.pop_front();
      lock.unlock();
      Message reply = answer(job);
      lock.lock();
      replies_.push_back(std::move(reply));
    }
  }

  Message answer(const Message& job) {
    try {
      {
        const std::scoped_lock lock(building_);
        if (!handler_) handler_ = handler_for(context_.text, context_.options);
      }
      return {Message::Type::reply, job.number, handler_(job.bytes, stop)};
    } catch (const InputError& error) {
      return {Message::Type::refusal, job.number, {}, error.what()};
    } catch (const std::exception& error) {
      return {Message::Type::failure, job.number, {}, error.what()};
    }
  }

  Message context_;
  std::mutex building_;
  host::JobHandler handler_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Message> jobs_;
  std::vector<Message> replies_;
  bool dismissed_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace

void Ranks::serve() {
  base::silence_warnings();
  std::unique_ptr<JobThreads> runner;
  while (true) {
    for (Message& reply : runner ? runner->take_replies() : std::vector<Message>()) reply.send(*transport_, 0);
    int from = 0;
    std::optional<Message> message = Message::receive(*transport_, from);
    if (!message) continue;
    switch (message->type) {
      case Message::Type::context:
        if (!runner || !runner->serves(*message)) runner = std::make_unique<JobThreads>(std::move(*message));
        runner->stop = false;
        break;
      case Message::Type::job:
        runner->add(std::move(*message));
        break;
      case Message::Type::stop:
        runner->stop = true;
        break;
      default:
        return;
    }
  }
}

}  // namespace metaopt::cluster
