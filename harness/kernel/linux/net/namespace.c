// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/net/namespace.h"

#include <linux/anon_inodes.h>
#include <linux/file.h>
#include <linux/nsproxy.h>
#include <linux/rtnetlink.h>
#include <net/net_namespace.h>
#include <net/netns/generic.h>

#include "sim/sim.h"

#define MAX_SUBSYSTEMS 16
/* The first slots of struct net_generic overlap its header. */
#define FIRST_ID (sizeof(struct net_generic) / sizeof(void *))

struct namespace
{
	struct net net;
	struct work_struct cleanup;
};

struct net init_net;
LIST_HEAD(net_namespace_list);
DECLARE_RWSEM(net_rwsem);

/* Held for writing to change @subsystems, and for reading to call them. */
static DECLARE_RWSEM(subsystems_rwsem);
static struct pernet_operations *subsystems[MAX_SUBSYSTEMS];
static unsigned int nr_subsystems;

/* It is ordered, as Linux's is. */
static struct workqueue_struct *cleanup_queue;

static void prepare_net(struct net *net)
{
#ifdef CQFUZZ_HAVE_NS_REF
	/* Linux counts no references to the first few namespaces. */
	net->ns.ns_id = net == &init_net ? NET_NS_INIT_ID : NS_LAST_INIT_ID + 1;
	net->ns.__ns_ref.refs.counter = 1;
#else
	net->ns.count.refs.counter = 1;
#endif
	net->gen = sim_scratch((FIRST_ID + MAX_SUBSYSTEMS) * sizeof(void *));
	INIT_LIST_HEAD(&net->dev_base_head);
}

static int enter_subsystem(struct net *net, unsigned int index)
{
	const struct pernet_operations *ops = subsystems[index];
	void **data = &net->gen->ptr[FIRST_ID + index];
	int ret;

	if (!ops)
		return 0;
	*data = kzalloc(ops->size, GFP_KERNEL);
	if (!*data)
		return -ENOMEM;
	ret = ops->init ? ops->init(net) : 0;
	if (ret)
		kfree(*data);
	return ret;
}

static void leave_subsystem(struct net *net, unsigned int index)
{
	const struct pernet_operations *ops = subsystems[index];

	if (!ops)
		return;
	if (ops->pre_exit)
		ops->pre_exit(net);
	if (ops->exit)
		ops->exit(net);
	kfree(net->gen->ptr[FIRST_ID + index]);
}

/* Subsystems come and go only while init_net is the one namespace. */
int register_pernet_subsys(struct pernet_operations *ops)
{
	int ret;

	BUG_ON(nr_subsystems == MAX_SUBSYSTEMS);
	down_write(&subsystems_rwsem);
	subsystems[nr_subsystems] = ops;
	if (ops->id)
		*ops->id = FIRST_ID + nr_subsystems;
	ret = enter_subsystem(&init_net, nr_subsystems);
	nr_subsystems += !ret;
	up_write(&subsystems_rwsem);
	return ret;
}

void unregister_pernet_subsys(struct pernet_operations *ops)
{
	flush_workqueue(cleanup_queue);
	down_write(&subsystems_rwsem);
	for (unsigned int i = 0; i < nr_subsystems; i++) {
		if (subsystems[i] != ops)
			continue;
		leave_subsystem(&init_net, i);
		subsystems[i] = NULL;
	}
	up_write(&subsystems_rwsem);
}

int register_pernet_device(struct pernet_operations *ops)
{
	return register_pernet_subsys(ops);
}

void unregister_pernet_device(struct pernet_operations *ops)
{
	unregister_pernet_subsys(ops);
}

static int start_namespaces(void)
{
	prepare_net(&init_net);
	list_add_tail(&init_net.list, &net_namespace_list);
	cleanup_queue = alloc_ordered_workqueue("netns", 0);
	return cleanup_queue ? 0 : -ENOMEM;
}
pure_initcall(start_namespaces);

static void stop_namespaces(void)
{
	destroy_workqueue(cleanup_queue);
}
module_exit(stop_namespaces);

/* Undoes the first @count subsystems. The caller holds subsystems_rwsem. */
static void free_namespace(struct namespace *namespace, unsigned int count)
{
	synchronize_rcu();
	while (count--)
		leave_subsystem(&namespace->net, count);
	rcu_barrier();
	kfree(namespace);
}

static void clean_up(struct work_struct *work)
{
	struct namespace *namespace = container_of(work, struct namespace,
						   cleanup);

	down_read(&subsystems_rwsem);
	down_write(&net_rwsem);
	list_del_rcu(&namespace->net.list);
	up_write(&net_rwsem);
	free_namespace(namespace, nr_subsystems);
	up_read(&subsystems_rwsem);
}

void __put_net(struct net *net)
{
	if (!WARN(net == &init_net, "the last reference to init_net is put"))
		queue_work(cleanup_queue,
			   &container_of(net, struct namespace, net)->cleanup);
}

static struct net *make_net(void)
{
	struct namespace *namespace = kzalloc(sizeof(*namespace), GFP_KERNEL);
	int ret = 0;

	if (!namespace)
		return ERR_PTR(-ENOMEM);
	prepare_net(&namespace->net);
	INIT_WORK(&namespace->cleanup, clean_up);

	down_read(&subsystems_rwsem);
	for (unsigned int i = 0; i < nr_subsystems && !ret; i++) {
		ret = enter_subsystem(&namespace->net, i);
		if (ret)
			free_namespace(namespace, i);
	}
	if (!ret) {
		down_write(&net_rwsem);
		list_add_tail_rcu(&namespace->net.list, &net_namespace_list);
		up_write(&net_rwsem);
	}
	up_read(&subsystems_rwsem);
	return ret ? ERR_PTR(ret) : &namespace->net;
}

/* The file owns the reference that the namespace was made with. */
static int release_net_file(struct inode *inode, struct file *file)
{
	put_net(file->private_data);
	return 0;
}

static const struct file_operations net_file_operations = {
	.release = release_net_file,
};

int linux_net_create(void)
{
	const int fd = get_unused_fd_flags(0);
	struct file *file;
	struct net *net;

	if (fd < 0)
		return fd;
	net = make_net();
	file = IS_ERR(net) ?
		       ERR_CAST(net) :
		       anon_inode_getfile("net", &net_file_operations, net, 0);
	if (!IS_ERR(file)) {
		fd_install(fd, file);
		return fd;
	}
	if (!IS_ERR(net))
		put_net(net);
	put_unused_fd(fd);
	return PTR_ERR(file);
}

/* No file stands for init_net, so a negative descriptor does. */
struct net *get_net_ns_by_fd(int fd)
{
	struct net *net = ERR_PTR(-EINVAL);
	struct file *file;

	if (fd < 0)
		return get_net(&init_net);
	file = fget(fd);
	if (!file)
		return ERR_PTR(-EBADF);
	if (file->f_op == &net_file_operations)
		net = get_net(file->private_data);
	fput(file);
	return net;
}

struct net *linux_net_enter(struct net *net)
{
	swap(current->nsproxy->net_ns, net);
	return net;
}
