// SPDX-License-Identifier: MIT
/*
 * The two things that Linux has no stand-in for: a Pi's revision code, without which the GPIO libraries
 * refuse to start, and an I2C bus that takes plain messages. (i2c-stub takes only SMBus, and luma sends
 * a picture as one message of a kilobyte.)
 *
 * One chip answers on bus 1. /dev/oled-wire gives each message that it was sent, after its length in two bytes.
 */
#include <linux/delay.h>
#include <linux/i2c.h>
#include <linux/kfifo.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>
#include <linux/sizes.h>

#define OLED_ADDRESS 0x3c
#define ZERO_2_W 0x902120
#define BYTE_NS 22500 /* nine clocks at 400 kHz */

static DEFINE_KFIFO(wire, u8, SZ_256K);
static DECLARE_WAIT_QUEUE_HEAD(arrival);

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	struct i2c_msg *message;

	for (message = messages; message < messages + count; message++) {
		__le16 length = cpu_to_le16(message->len);

		if (message->addr != OLED_ADDRESS || message->flags & I2C_M_RD)
			return -EREMOTEIO;
		if (kfifo_avail(&wire) < sizeof(length) + message->len)
			return -ENOBUFS;
		fsleep((message->len + 1) * BYTE_NS / 1000);
		kfifo_in(&wire, (u8 *)&length, sizeof(length));
		kfifo_in(&wire, message->buf, message->len);
		wake_up_interruptible(&arrival);
	}
	return count;
}

static u32 abilities(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static ssize_t read_wire(struct file *file, char __user *buffer, size_t size, loff_t *offset)
{
	unsigned int copied;
	int error = wait_event_interruptible(arrival, !kfifo_is_empty(&wire));

	if (!error)
		error = kfifo_to_user(&wire, buffer, size, &copied);
	return error ? error : (ssize_t)copied;
}

static int show_revision(struct seq_file *file, void *unused)
{
	__be32 revision = cpu_to_be32(ZERO_2_W);

	return seq_write(file, &revision, sizeof(revision));
}

static const struct i2c_algorithm algorithm = { .master_xfer = transfer, .functionality = abilities };
static struct i2c_adapter bus = { .owner = THIS_MODULE, .name = "virtual Pi", .nr = 1, .algo = &algorithm };
static const struct file_operations wire_operations = { .owner = THIS_MODULE, .read = read_wire };
static struct miscdevice wire_device = { .minor = MISC_DYNAMIC_MINOR, .name = "oled-wire", .fops = &wire_operations };

static int __init start(void)
{
	struct proc_dir_entry *system = proc_mkdir("system", proc_mkdir("device-tree", NULL));

	if (!proc_create_single("linux,revision", 0444, system, show_revision))
		return -ENOMEM;
	return misc_register(&wire_device) ?: i2c_add_numbered_adapter(&bus);
}

module_init(start);
MODULE_LICENSE("Dual MIT/GPL");
